% Splits the game into two one-sided questions, for fixpoint.lp: where can Alice force a win, and where can Bob?
%
% These are the same question with the roles swapped, so the rules are written once. In each "subgame",
% an attacker ("she") tries to force a win, and a defender ("he") tries to prevent it. Here is always her state
% and There is his. A position that neither player wins as the attacker is drawn.
%
% Takes _game_over/3 from board.lp, and _only_verdict if there is no need to tell a win from a draw. Derives:
%   _attacks(Attacker, Defender)                this subgame has to be solved
%   _attacker_terminal(Attacker, Here, There)   the game is over, and the attacker has won
%   _defender_terminal(Attacker, Here, There)   the game is over, and the defender has won

#defined _only_verdict/0.  #defined _no_draws/0.  #defined _unreachable_state/2.

% The verdict needs one subgame, in which the player for whom endless play counts defends.
% The other subgame only tells that player's wins from draws.
_attacks(Attacker, Defender) :- _opponent(Attacker, Defender), _endless_counts_for(Defender).
_attacks(Attacker, Defender) :- _opponent(Attacker, Defender), not _only_verdict, not _no_draws.

% _terminal(Winner, Attacker, Here, There) is _game_over/3 with the attacker's state first.
_terminal(Winner, alice, Alice, Bob) :-
    _attacks(alice, bob), _game_over(Winner, Bob, Alice),
    not _unreachable_state(bob, Bob), not _unreachable_state(alice, Alice).
_terminal(Winner, bob, Bob, Alice) :-
    _attacks(bob, alice), _game_over(Winner, Bob, Alice),
    not _unreachable_state(bob, Bob), not _unreachable_state(alice, Alice).
_attacker_terminal(Attacker, Here, There) :- _terminal(Attacker, Attacker, Here, There).
_defender_terminal(Attacker, Here, There) :- _terminal(Defender, Attacker, Here, There), Defender != Attacker.
