% Finds mistakes in a variant's memories.
%
% Takes the predicates that memory.lp lists. Derives error/2 and warning/2, which checks.lp explains.

% Each memory belongs to one player and has one first value.
_player_argument(Player, remembers(Player, Name, First)) :- remembers(Player, Name, First).
error("a memory must have one player and one first value", remembers(Player, Name, First)) :-
    remembers(Player, Name, First), remembers(Other, Name, Value), (Player, First) != (Other, Value).

% The other predicates may name only memories that remembers/3 declares.
_names_unknown_memory(changes(Name, Old, From, To, New)) :- changes(Name, Old, From, To, New), not _is_memory(Name).
_names_unknown_memory(ticks(Name, Old, New))             :- ticks(Name, Old, New), not _is_memory(Name).
_names_unknown_memory(forbids(Name, Value, From, To))    :- forbids(Name, Value, From, To), not _is_memory(Name).
_names_unknown_memory(decides(Name, Value, Winner))      :- decides(Name, Value, Winner), not _is_memory(Name).
_is_memory(Name) :- remembers(Player, Name, First).
error("no rule for remembers/3 declares a memory of this name", Atom) :- _names_unknown_memory(Atom).

% A memory's next value must be unique, or the player would get to choose it.
error("a step can give a memory only one new value", changes(Name, Old, From, To, New)) :-
    changes(Name, Old, From, To, New), changes(Name, Old, From, To, Other), New != Other.
error("a move can give a memory only one new value", ticks(Name, Old, New)) :-
    ticks(Name, Old, New), ticks(Name, Old, Other), New != Other.

% A value that ends the game names one of the players as the winner.
error("the winner must be bob or alice", decides(Name, Value, Winner)) :-
    decides(Name, Value, Winner), not player(Winner).
error("these contradict each other: a value can have only one winner", decides(Name, Value, (bob; alice))) :-
    decides(Name, Value, bob), decides(Name, Value, alice).

% Both ends of a step should be places of the memory's owner. ../step_checks.lp gives the warning.
_names_missing_place(changes(Name, Old, From, To, New)) :-
    changes(Name, Old, From, To, New), _memory_owner(Name, Player), End = (From; To), not _valid_place(Player, End).
_names_missing_place(forbids(Name, Value, From, To)) :-
    forbids(Name, Value, From, To), _memory_owner(Name, Player), End = (From; To), not _valid_place(Player, End).

% A memory should be able to have at least one of the values that decides/3 names, and one that forbids/4 names.
% If not, the value is probably misspelt, or a counter stops too early.
_has_deciding_value(Name) :- decides(Name, Value, Winner), _possible_value(Name, Value).
warning("this has no effect, as the memory never has that value", decides(Name, Value, Winner)) :-
    decides(Name, Value, Winner), _is_memory(Name), not _has_deciding_value(Name).
_has_forbidding_value(Name) :- forbids(Name, Value, From, To), _possible_value(Name, Value).
warning("this has no effect, as the memory never has that value", forbids(Name, Value, From, To)) :-
    forbids(Name, Value, From, To), _is_memory(Name), not _has_forbidding_value(Name).
