% Memory: each player's state also holds whatever the variants remember for that player.
% docs/teams-and-memory.md explains the hooks.

#include "internal/teams_and_memory/legs.lp".
#include "internal/teams_and_memory/memory_checks.lp".
#defined remembers/3.  #defined changes/5.  #defined ticks/3.  #defined forbids/4.  #defined decides/3.

_loaded("memory").
_means_none :- _holds(Name, ()).
_has_memory(Player) :- remembers(Player, Name, First), player(Player).
_composed           :- _has_memory(Player).

% tries(Name, Value, From, To) is for variants to read: each value of a memory, with each step
% that one piece of its player's has. A pass counts as a step in place.
_owner(Name, Player) :- remembers(Player, Name, First).
_holds(Name, First)  :- remembers(Player, Name, First).
_holds(Name, New)    :- _holds(Name, Old), changes(Name, Old, From, To, New).
_holds(Name, New)    :- _holds(Name, Old), ticks(Name, Old, New).
_step_or_pass(Player, From, To)   :- _piece_step(Player, From, To).
_step_or_pass(Player, Place, Place) :- passes_when_stuck(Player), _piece_on(Player, Place).
tries(Name, Value, From, To) :- _holds(Name, Value), _owner(Name, Player), _step_or_pass(Player, From, To).

% A value stays as it is unless a hook says otherwise.
_is_changed(Name, Old, From, To) :- changes(Name, Old, From, To, New).
_is_ticked(Name, Old)            :- ticks(Name, Old, New).
_after_step(Name, Old, From, To, New) :- changes(Name, Old, From, To, New).
_after_step(Name, Old, From, To, Old) :- tries(Name, Old, From, To), not _is_changed(Name, Old, From, To).
_after_move(Name, Old, New) :- ticks(Name, Old, New).
_after_move(Name, Old, Old) :- _holds(Name, Old), not _is_ticked(Name, Old).

% Where a step can change a memory, a team's player chooses which piece goes next.
_order_matters(Player) :- _has_team(Player), _owner(Name, Player), _is_changed(Name, Old, From, To).

% --- Memories combine as a list (Name, Value, Rest), sorted by name, which ends in ().
_rank(Player, Name, Rank) :- _owner(Name, Player), Rank = #count { Other : _owner(Other, Player), Other > Name }.
_first_list(Player, 0, ()) :- _has_memory(Player).
_first_list(Player, Rank + 1, (Name, First, Rest)) :-
    _first_list(Player, Rank, Rest), _rank(Player, Name, Rank), remembers(Player, Name, First).
_first_memory(Player, Memory) :- _first_list(Player, Length, Memory), #false : _rank(Player, Name, Length).

% Only the lists that play reaches are worked on, and only for the steps that are open to their holder.
_held(Player, Memory) :- _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)).
_held(Player, Rest)   :- _held(Player, (Name, Value, Rest)).
_leaves(Player, Memory, From) :- _has_memory(Player), _stage(Player, _side(Moved, From, Memory)).
_leaves(Player, Memory, From) :-
    _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)), _goes_next(Player, Waiting, From, Others).
_leaves(Player, Rest, From)   :- _leaves(Player, (Name, Value, Rest), From).

% A step is allowed if no memory forbids it. Nothing forbids a pass.
_carries(Player, (Name, Old, Rest), From, To, (Name, New, Changed)) :-
    _leaves(Player, (Name, Old, Rest), From), _carries(Player, Rest, From, To, Changed),
    _after_step(Name, Old, From, To, New), not forbids(Name, Old, From, To).
_rests(Player, (Name, Old, Rest), Place, (Name, New, Changed)) :-
    _held(Player, (Name, Old, Rest)), _rests(Player, Rest, Place, Changed), _after_step(Name, Old, Place, Place, New).

_stepped(Player, New) :- _carries(Player, Old, From, To, New).
_stepped(Player, New) :- _rests(Player, Old, Place, New).
_ticked(Player, (Name, Old, Rest), (Name, New, Changed)) :-
    _stepped(Player, (Name, Old, Rest)), _ticked(Player, Rest, Changed), _after_move(Name, Old, New).

% --- Endings. As on the board, a win for Alice outranks one for Bob.
_decides(Player, (Name, Value, Rest), Winner) :- _held(Player, (Name, Value, Rest)), decides(Name, Value, Winner).
_decides(Player, (Name, Value, Rest), Winner) :- _held(Player, (Name, Value, Rest)), _decides(Player, Rest, Winner).
_decided(Winner, Player, _side((), Group, Memory)) :-
    _decides(Player, Memory, Winner), _state(Player, _side((), Group, Memory)).
_decided_at(Winner, Bob, Alice) :- _decided(Winner, bob, Bob), _state(alice, Alice).
_decided_at(Winner, Bob, Alice) :- _decided(Winner, alice, Alice), _state(bob, Bob).
_over(alice, Bob, Alice) :- _decided_at(alice, Bob, Alice).
_over(bob, Bob, Alice)   :- _decided_at(bob, Bob, Alice), not _over(alice, Bob, Alice).
