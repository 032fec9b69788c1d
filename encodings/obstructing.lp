% Lets one player's memory forbid a step to the opponent.
%
% Takes:
%   obstructs(Name, Value, From, To)    while that memory has that value, no piece of the opponent's takes that step
% Derives, for internal/teams_and_memory/legs.lp:
%   _banned_step(Player, Step, There)   the player may not take the step while the opponent's state is There

#include "memory.lp".
#defined obstructs/4.

% This fact tells main.lp that this file is present.
_loaded("obstructing").

% Only the opponent's steps depend on the memory, but its owner is marked too. That changes no move, and with
% so many states it selects the faster rules of internal/routes/by_legs.lp.
_depends_on_opponent(Player) :- obstructs(Name, Value, From, To), _is_memory(Name), player(Player).

% A list of memories obstructs a step if any of its entries does.
_memory_obstructs(Player, (Name, Value, Rest), (From, To)) :-
    _reachable_memory(Player, (Name, Value, Rest)), obstructs(Name, Value, From, To).
_memory_obstructs(Player, (Name, Value, Rest), Step) :-
    _reachable_memory(Player, (Name, Value, Rest)), _memory_obstructs(Player, Rest, Step).
_banned_step(Other, Step, _side((), Place, Memory)) :-
    _state(Player, _side((), Place, Memory)), _memory_obstructs(Player, Memory, Step), _opponent(Player, Other).

% The memory, the places and the value that obstructs/4 names must exist. checks.lp explains how mistakes are reported.
_names_unknown_memory(obstructs(Name, Value, From, To)) :- obstructs(Name, Value, From, To), not _is_memory(Name).
_names_missing_place(obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _memory_owner(Name, Player), _opponent(Player, Other),
    End = (From; To), not _valid_place(Other, End).
_has_obstructing_value(Name) :- obstructs(Name, Value, From, To), _possible_value(Name, Value).
warning("this has no effect, as the memory never has that value", obstructs(Name, Value, From, To)) :-
    obstructs(Name, Value, From, To), _is_memory(Name), not _has_obstructing_value(Name).
