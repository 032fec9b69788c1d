% The game as two hunts, which sets the terms for fixpoint.lp.
%
% "Where can Alice force a win?" and "Where can Bob?" are one question with the roles swapped,
% so the rules are written once, for a Attacker on Here and a Defender on There. A position that
% neither attacker wins is drawn.

#defined _only_verdict/0.  #defined _no_draws/0.  #defined _unreachable_state/2.

% Yes or No takes one hunt: that of the player whom endless play does not satisfy.
% The other hunt only tells a win from a draw.
_attacks(Attacker, Defender) :- _rivals(Attacker, Defender), _endless(Defender).
_attacks(Attacker, Defender) :- _rivals(Attacker, Defender), not _only_verdict, not _no_draws.

% The game is over in the attacker's favour on a goal, and in the defender's on a refuge.
_terminal(Winner, alice, Alice, Bob) :-
    _attacks(alice, bob), _game_over(Winner, Bob, Alice), not _unreachable_state(bob, Bob), not _unreachable_state(alice, Alice).
_terminal(Winner, bob, Bob, Alice) :-
    _attacks(bob, alice), _game_over(Winner, Bob, Alice), not _unreachable_state(bob, Bob), not _unreachable_state(alice, Alice).
_attacker_terminal(Attacker, Here, There)   :- _terminal(Attacker, Attacker, Here, There).
_defender_terminal(Attacker, Here, There) :- _terminal(Defender, Attacker, Here, There), Defender != Attacker.
