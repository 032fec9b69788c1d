% Gives the verdict of a case without starts, under rules that read start/2.
% Each pair of starts is then a different game, so chase solves them all separately and states the results.
%
% Takes:
%   _opening_state(alice, Alice)                   Alice may begin there
%   _opening_result(Bob, Alice, Verdict, Winner)   the result for each legal pair of starts
% Derives the input of verdict.lp, which lets the players choose their starts as in any other game.

#include "../../verdict.lp".
#defined _opening_state/2.  #defined _opening_result/4.  #defined _endless_counts_for/1.  #defined _asked_position/3.  #defined _opponent/2.

% The results already account for who moves first, so any player will do here.
_first_player(bob).

% Bob may reply with exactly the starts for which there is a result.
_opening_state(bob, Bob)             :- _opening_result(Bob, Alice, Verdict, Winner).
_legal_opening(Bob, Alice)   :- _opening_result(Bob, Alice, Verdict, Winner).
_forbidden_reply(Bob, Alice) :- _opening_state(bob, Bob), _opening_state(alice, Alice), not _legal_opening(Bob, Alice).

% Each opening has the verdict and the winner of its own game.
_verdict_is_no(Bob, Alice)     :- _opening_result(Bob, Alice, "No", Winner).
_wins(Winner, Bob, Alice, bob) :- _opening_result(Bob, Alice, Verdict, Winner).
