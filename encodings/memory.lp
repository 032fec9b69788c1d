% Gives players memory: named values that are part of a player's state, and that change with the player's steps.
%
% Takes these predicates from variants. docs/teams-and-memory.md has examples.
%   remembers(Player, Name, First)      the player has this memory, and its value begins as First
%   changes(Name, Old, From, To, New)   a step of one piece turns Old into New
%   ticks(Name, Old, New)               the end of the player's move turns Old into New
%   forbids(Name, Value, From, To)      with that value, the player may not take that step
%   decides(Name, Value, Winner)        with that value, the game is over
% Derives, for variants to read:
%   tries(Name, Value, From, To)        each value that the memory can have, with each step of its player's
% Derives, for internal/teams_and_memory/legs.lp, where a Memory is the list of all of a player's values:
%   _initial_memory(Player, Memory)                         the list when play begins
%   _memory_after_step(Player, Memory, From, To, Changed)   the list allows this step, and becomes Changed
%   _memory_after_pass(Player, Memory, Place, Changed)      the same for a pass
%   _memory_after_tick(Player, Memory, Changed)             the same for the end of a move
% It also adds the endings of decides/3 to _game_over/3.

#include "internal/teams_and_memory/legs.lp".
#include "internal/teams_and_memory/memory_checks.lp".
#defined remembers/3.  #defined changes/5.  #defined ticks/3.  #defined forbids/4.  #defined decides/3.

% These rules tell main.lp that this file is present, and switch on the rules of legs.lp.
_loaded("memory").
_reserves_empty_tuple :- _possible_value(Name, ()).
_has_memory(Player)   :- remembers(Player, Name, First), player(Player).
_has_compound_states  :- _has_memory(Player).

% --- One memory at a time

% A memory can have its first value, and each value that steps and ticks lead to from there.
_memory_owner(Name, Player)  :- remembers(Player, Name, First).
_possible_value(Name, First) :- remembers(Player, Name, First).
_possible_value(Name, New)   :- _possible_value(Name, Old), changes(Name, Old, From, To, New).
_possible_value(Name, New)   :- _possible_value(Name, Old), ticks(Name, Old, New).

% tries/4 pairs each such value with each step of one piece. A pass counts as a step in place.
_step_or_pass(Player, From, To)     :- _piece_step(Player, From, To).
_step_or_pass(Player, Place, Place) :- passes_when_stuck(Player), _piece_place(Player, Place).
tries(Name, Value, From, To) :-
    _possible_value(Name, Value), _memory_owner(Name, Player), _step_or_pass(Player, From, To).

% A value stays as it is, unless changes/5 or ticks/3 gives a new one.
_is_changed(Name, Old, From, To) :- changes(Name, Old, From, To, New).
_is_ticked(Name, Old)            :- ticks(Name, Old, New).
_value_after_step(Name, Old, From, To, New) :- changes(Name, Old, From, To, New).
_value_after_step(Name, Old, From, To, Old) :- tries(Name, Old, From, To), not _is_changed(Name, Old, From, To).
_value_after_move(Name, Old, New) :- ticks(Name, Old, New).
_value_after_move(Name, Old, Old) :- _possible_value(Name, Old), not _is_ticked(Name, Old).

% If a step can change a team's memory, the player must be free to choose which piece steps next.
_order_matters(Player) :- _has_team(Player), _memory_owner(Name, Player), _is_changed(Name, Old, From, To).

% --- All of a player's memories together

% They form a linked list (Name, Value, Rest), which is sorted by name and ends in ().
% The first list is built from its end, and a memory's rank is the number of entries after it.
_memory_rank(Player, Name, Rank) :-
    _memory_owner(Name, Player), Rank = #count { Other : _memory_owner(Other, Player), Other > Name }.
_initial_memory_tail(Player, 0, ()) :- _has_memory(Player).
_initial_memory_tail(Player, Rank + 1, (Name, First, Rest)) :-
    _initial_memory_tail(Player, Rank, Rest), _memory_rank(Player, Name, Rank), remembers(Player, Name, First).
_initial_memory(Player, Memory) :-
    _initial_memory_tail(Player, Length, Memory), #false : _memory_rank(Player, Name, Length).

% There are exponentially many lists, so the rules below cover only those that play reaches, and their tails.
_reachable_memory(Player, Memory) :- _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)).
_reachable_memory(Player, Rest)   :- _reachable_memory(Player, (Name, Value, Rest)).

% Likewise they cover only the steps from places where a piece can be about to step with that list.
_memory_steps_from(Player, Memory, From) :- _has_memory(Player), _stage(Player, _side(Moved, From, Memory)).
_memory_steps_from(Player, Memory, From) :-
    _has_memory(Player), _stage(Player, _side(Moved, Waiting, Memory)), _next_piece(Player, Waiting, From, Others).
_memory_steps_from(Player, Rest, From) :- _memory_steps_from(Player, (Name, Value, Rest), From).

% A step updates every entry, and is allowed if no entry forbids it. Nothing forbids a pass.
_memory_after_step(Player, (Name, Old, Rest), From, To, (Name, New, Changed)) :-
    _memory_steps_from(Player, (Name, Old, Rest), From), _memory_after_step(Player, Rest, From, To, Changed),
    _value_after_step(Name, Old, From, To, New), not forbids(Name, Old, From, To).
_memory_after_pass(Player, (Name, Old, Rest), Place, (Name, New, Changed)) :-
    _reachable_memory(Player, (Name, Old, Rest)), _memory_after_pass(Player, Rest, Place, Changed),
    _value_after_step(Name, Old, Place, Place, New).

% The end of the move updates every entry once more.
_memory_before_tick(Player, New) :- _memory_after_step(Player, Old, From, To, New).
_memory_before_tick(Player, New) :- _memory_after_pass(Player, Old, Place, New).
_memory_after_tick(Player, (Name, Old, Rest), (Name, New, Changed)) :-
    _memory_before_tick(Player, (Name, Old, Rest)), _memory_after_tick(Player, Rest, Changed),
    _value_after_move(Name, Old, New).

% --- Endings

% A list names a winner if any of its entries does.
_memory_winner(Player, (Name, Value, Rest), Winner) :-
    _reachable_memory(Player, (Name, Value, Rest)), decides(Name, Value, Winner).
_memory_winner(Player, (Name, Value, Rest), Winner) :-
    _reachable_memory(Player, (Name, Value, Rest)), _memory_winner(Player, Rest, Winner).

% The game is then over in each state with that list, whatever the opponent's state.
_memory_winner_in_state(Winner, Player, _side((), Group, Memory)) :-
    _memory_winner(Player, Memory, Winner), _state(Player, _side((), Group, Memory)).
_memory_winner_in_position(Winner, Bob, Alice) :- _memory_winner_in_state(Winner, bob, Bob), _state(alice, Alice).
_memory_winner_in_position(Winner, Bob, Alice) :- _memory_winner_in_state(Winner, alice, Alice), _state(bob, Bob).

% As in board.lp, Alice wins if both players would.
_game_over(alice, Bob, Alice) :- _memory_winner_in_position(alice, Bob, Alice).
_game_over(bob, Bob, Alice)   :- _memory_winner_in_position(bob, Bob, Alice), not _game_over(alice, Bob, Alice).
