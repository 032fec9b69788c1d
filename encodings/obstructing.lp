% obstructs(Name, Value, From, To): while that memory has that value, no piece of the other side's takes that step.

#include "memory.lp".
#defined obstructs/4.

_loaded("obstructing").
% The memory's owner counts too: with so many states, that makes for the quicker joins in by_legs.lp.
_depends_on_opponent(Player) :- obstructs(Name, Value, From, To), _is_memory(Name), player(Player).

_memory_obstructs(Player, (Name, Value, Rest), (From, To)) :- _reachable_memory(Player, (Name, Value, Rest)), obstructs(Name, Value, From, To).
_memory_obstructs(Player, (Name, Value, Rest), Step)       :- _reachable_memory(Player, (Name, Value, Rest)), _memory_obstructs(Player, Rest, Step).
_banned_step(Other, Step, _side((), Place, Memory)) :-
    _state(Player, _side((), Place, Memory)), _memory_obstructs(Player, Memory, Step), _rivals(Player, Other).

_names_unknown_memory(obstructs(Name, Value, From, To)) :- obstructs(Name, Value, From, To), not _is_memory(Name).
_names_missing_place(obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _memory_owner(Name, Player), _rivals(Player, Other),
    End = (From; To), not _valid_place(Other, End).
_has_obstructing_value(Name) :- obstructs(Name, Value, From, To), _possible_value(Name, Value).
warning("this has no effect, as the memory never has that value", obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _is_memory(Name), not _has_obstructing_value(Name).
