% Mistakes in the hooks of memory.lp.

_names(Player, remembers(Player, Name, First)) :- remembers(Player, Name, First).
error("a memory has one player and one first value", remembers(Player, Name, First)) :-
    remembers(Player, Name, First), remembers(Other, Name, Value), (Player, First) != (Other, Value).

_unknown(changes(Name, Old, From, To, New)) :- changes(Name, Old, From, To, New), not _is_memory(Name).
_unknown(ticks(Name, Old, New))             :- ticks(Name, Old, New), not _is_memory(Name).
_unknown(forbids(Name, Value, From, To))    :- forbids(Name, Value, From, To), not _is_memory(Name).
_unknown(decides(Name, Value, Winner))      :- decides(Name, Value, Winner), not _is_memory(Name).
_is_memory(Name) :- remembers(Player, Name, First).
error("nothing remembers a memory of this name", Atom) :- _unknown(Atom).

error("a step can give a memory only one new value", changes(Name, Old, From, To, New)) :-
    changes(Name, Old, From, To, New), changes(Name, Old, From, To, Other), New != Other.
error("a move can give a memory only one new value", ticks(Name, Old, New)) :-
    ticks(Name, Old, New), ticks(Name, Old, Other), New != Other.

error("the winner must be bob or alice", decides(Name, Value, Winner)) :-
    decides(Name, Value, Winner), not player(Winner).
error("these contradict each other: a value decides for one player", decides(Name, Value, (bob; alice))) :-
    decides(Name, Value, bob), decides(Name, Value, alice).

_misses(changes(Name, Old, From, To, New)) :-
    changes(Name, Old, From, To, New), _owner(Name, Player), End = (From; To), not _exists(Player, End).
_misses(forbids(Name, Value, From, To)) :-
    forbids(Name, Value, From, To), _owner(Name, Player), End = (From; To), not _exists(Player, End).

% A misspelt value, or a counter that stops short, would decide nothing.
_can_decide(Name) :- decides(Name, Value, Winner), _holds(Name, Value).
warning("this has no effect, as the memory never has that value", decides(Name, Value, Winner)) :-
    decides(Name, Value, Winner), _is_memory(Name), not _can_decide(Name).
_can_forbid(Name) :- forbids(Name, Value, From, To), _holds(Name, Value).
warning("this has no effect, as the memory never has that value", forbids(Name, Value, From, To)) :-
    forbids(Name, Value, From, To), _is_memory(Name), not _can_forbid(Name).
