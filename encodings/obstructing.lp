% obstructs(Name, Value, From, To): while that memory has that value, no piece of the other side's takes that step.

#include "memory.lp".
#defined obstructs/4.

_loaded("obstructing").
% The memory's owner counts too: with so many states, that makes for the quicker joins in by_legs.lp.
_interacts(Player) :- obstructs(Name, Value, From, To), _is_memory(Name), player(Player).

_obstructs(Player, (Name, Value, Rest), (From, To)) :- _held(Player, (Name, Value, Rest)), obstructs(Name, Value, From, To).
_obstructs(Player, (Name, Value, Rest), Step)       :- _held(Player, (Name, Value, Rest)), _obstructs(Player, Rest, Step).
_banned(Other, Step, _side((), Place, Memory)) :-
    _state(Player, _side((), Place, Memory)), _obstructs(Player, Memory, Step), _rivals(Player, Other).

_unknown(obstructs(Name, Value, From, To)) :- obstructs(Name, Value, From, To), not _is_memory(Name).
_misses(obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _owner(Name, Player), _rivals(Player, Other),
    End = (From; To), not _exists(Other, End).
_can_obstruct(Name) :- obstructs(Name, Value, From, To), _holds(Name, Value).
warning("this has no effect, as the memory never has that value", obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _is_memory(Name), not _can_obstruct(Name).
