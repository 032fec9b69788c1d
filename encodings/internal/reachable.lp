% What can be left out before any hunt begins. Part of factored.lp, and sweeps.lp builds on it.

#include "subgames.lp".
#include "whole_moves.lp".

% Play never leaves the states that each side can walk to, so no others are looked at.
_reachable_state(bob, Bob; alice, Alice) :- _asked(Bob, Alice, Turn).
_reachable_state(Player, To) :- _reachable_state(Player, From), _legal_move(Player, From, To).
_unreachable_state(Player, State) :- _state(Player, State), not _reachable_state(Player, State).

% There are no draws if every walk of one side ends. Then one hunt tells all.
_all_walks_end(Player, From) :-
    not _only_verdict, _reachable_state(Player, From), _all_walks_end(Player, To) : _legal_move(Player, From, To).
_no_draws :- not _only_verdict, player(Player), _all_walks_end(Player, State) : _reachable_state(Player, State).

% The positions to value, as each attacker sees them.
_asked_for_attacker(alice, Alice, Bob, Turn) :- _attacks(alice, bob), _asked(Bob, Alice, Turn).
_asked_for_attacker(bob, Bob, Alice, Turn)   :- _attacks(bob, alice), _asked(Bob, Alice, Turn).
