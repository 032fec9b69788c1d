% What can be left out before any hunt begins. Part of factored.lp, and sweeps.lp builds on it.

#include "hunts.lp".
#include "whole_moves.lp".

% Play never leaves the states that each side can walk to, so no others are looked at.
_reaches(bob, Bob; alice, Alice) :- _asked(Bob, Alice, Turn).
_reaches(Player, To) :- _reaches(Player, From), _can(Player, From, To).
_out_of_play(Player, State) :- _state(Player, State), not _reaches(Player, State).

% There are no draws if every walk of one side ends. Then one hunt tells all.
_runs_out(Player, From) :-
    not _only_verdict, _reaches(Player, From), _runs_out(Player, To) : _can(Player, From, To).
_no_draws :- not _only_verdict, player(Player), _runs_out(Player, State) : _reaches(Player, State).

% The positions to value, as each hunter sees them.
_query(alice, Alice, Bob, Turn) :- _hunts(alice, bob), _asked(Bob, Alice, Turn).
_query(bob, Bob, Alice, Turn)   :- _hunts(bob, alice), _asked(Bob, Alice, Turn).
