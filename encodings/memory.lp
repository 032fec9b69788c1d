% Memory: each player's state also holds whatever the variants remember for that player.
% docs/teams-and-memory.md explains the hooks.

#include "internal/teams_and_memory/legs.lp".
#include "internal/teams_and_memory/memory_checks.lp".
#defined remembers/3.  #defined changes/5.  #defined ticks/3.  #defined forbids/4.  #defined decides/3.

_loaded("memory").
_reserves_empty_tuple :- _possible_value(Name, ()).
_has_memory(Player) :- remembers(Player, Name, First), player(Player).
_has_compound_states           :- _has_memory(Player).

% tries(Name, Value, From, To) is for variants to read: each value of a memory, with each step
% that one piece of its player's has. A pass counts as a step in place.
_memory_owner(Name, Player) :- remembers(Player, Name, First).
_possible_value(Name, First)  :- remembers(Player, Name, First).
_possible_value(Name, New)    :- _possible_value(Name, Old), changes(Name, Old, From, To, New).
_possible_value(Name, New)    :- _possible_value(Name, Old), ticks(Name, Old, New).
_step_or_pass(Player, From, To)   :- _piece_step(Player, From, To).
_step_or_pass(Player, Place, Place) :- passes_when_stuck(Player), _piece_place(Player, Place).
tries(Name, Value, From, To) :- _possible_value(Name, Value), _memory_owner(Name, Player), _step_or_pass(Player, From, To).

% A value stays as it is unless a hook says otherwise.
_is_changed(Name, Old, From, To) :- changes(Name, Old, From, To, New).
_is_ticked(Name, Old)            :- ticks(Name, Old, New).
_value_after_step(Name, Old, From, To, New) :- changes(Name, Old, From, To, New).
_value_after_step(Name, Old, From, To, Old) :- tries(Name, Old, From, To), not _is_changed(Name, Old, From, To).
_value_after_move(Name, Old, New) :- ticks(Name, Old, New).
_value_after_move(Name, Old, Old) :- _possible_value(Name, Old), not _is_ticked(Name, Old).

% Where a step can change a memory, a team's player chooses which piece goes next.
_order_matters(Player) :- _has_team(Player), _memory_owner(Name, Player), _is_changed(Name, Old, From, To).

% --- Memories combine as a list (Name, Value, Rest), sorted by name, which ends in ().
_memory_rank(Player, Name, Rank) :- _memory_owner(Name, Player), Rank = #count { Other : _memory_owner(Other, Player), Other > Name }.
_initial_memory_tail(Player, 0, ()) :- _has_memory(Player).
_initial_memory_tail(Player, Rank + 1, (Name, First, Rest)) :-
    _initial_memory_tail(Player, Rank, Rest), _memory_rank(Player, Name, Rank), remembers(Player, Name, First).
_initial_memory(Player, Memory) :- _initial_memory_tail(Player, Length, Memory), #false : _memory_rank(Player, Name, Length).

% Only the lists that play reaches are worked on, and only for the steps that are open to their holder.
_reachable_memory(Player, Memory) :- _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)).
_reachable_memory(Player, Rest)   :- _reachable_memory(Player, (Name, Value, Rest)).
_memory_steps_from(Player, Memory, From) :- _has_memory(Player), _stage(Player, _side(Moved, From, Memory)).
_memory_steps_from(Player, Memory, From) :-
    _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)), _next_piece(Player, Waiting, From, Others).
_memory_steps_from(Player, Rest, From)   :- _memory_steps_from(Player, (Name, Value, Rest), From).

% A step is allowed if no memory forbids it. Nothing forbids a pass.
_memory_after_step(Player, (Name, Old, Rest), From, To, (Name, New, Changed)) :-
    _memory_steps_from(Player, (Name, Old, Rest), From), _memory_after_step(Player, Rest, From, To, Changed),
    _value_after_step(Name, Old, From, To, New), not forbids(Name, Old, From, To).
_memory_after_pass(Player, (Name, Old, Rest), Place, (Name, New, Changed)) :-
    _reachable_memory(Player, (Name, Old, Rest)), _memory_after_pass(Player, Rest, Place, Changed), _value_after_step(Name, Old, Place, Place, New).

_memory_before_tick(Player, New) :- _memory_after_step(Player, Old, From, To, New).
_memory_before_tick(Player, New) :- _memory_after_pass(Player, Old, Place, New).
_memory_after_tick(Player, (Name, Old, Rest), (Name, New, Changed)) :-
    _memory_before_tick(Player, (Name, Old, Rest)), _memory_after_tick(Player, Rest, Changed), _value_after_move(Name, Old, New).

% --- Endings. As on the board, a win for Alice outranks one for Bob.
_memory_winner(Player, (Name, Value, Rest), Winner) :- _reachable_memory(Player, (Name, Value, Rest)), decides(Name, Value, Winner).
_memory_winner(Player, (Name, Value, Rest), Winner) :- _reachable_memory(Player, (Name, Value, Rest)), _memory_winner(Player, Rest, Winner).
_memory_winner_in_state(Winner, Player, _side((), Group, Memory)) :-
    _memory_winner(Player, Memory, Winner), _state(Player, _side((), Group, Memory)).
_memory_winner_in_position(Winner, Bob, Alice) :- _memory_winner_in_state(Winner, bob, Bob), _state(alice, Alice).
_memory_winner_in_position(Winner, Bob, Alice) :- _memory_winner_in_state(Winner, alice, Alice), _state(bob, Bob).
_game_over(alice, Bob, Alice) :- _memory_winner_in_position(alice, Bob, Alice).
_game_over(bob, Bob, Alice)   :- _memory_winner_in_position(bob, Bob, Alice), not _game_over(alice, Bob, Alice).
