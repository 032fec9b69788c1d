% Solves a game on a tiny board, where the pruning of factored.lp would cost more than it saves.
%
% Takes _state/2 and _legal_move/3 from board.lp, and derives the input of ../fixpoint.lp, which explains it.
% Nothing is left out, so the results are those of the definition, if neither player's moves depend on the other.

#include "../fixpoint.lp".
#include "../../verdict.lp".

% Each attacker has one subgame, with all the states and moves of both players.
_subgame_attacker(Attacker, Attacker) :- _attacks(Attacker, Defender).
_attacker_state(Attacker, Here)       :- _attacks(Attacker, Defender), _state(Attacker, Here).
_attacker_move(Attacker, Here, Next)  :- _attacks(Attacker, Defender), _legal_move(Attacker, Here, Next).
_defender_state(Attacker, There)      :- _attacks(Attacker, Defender), _state(Defender, There).
_defender_move(Attacker, There, Next) :- _attacks(Attacker, Defender), _legal_move(Defender, There, Next).

% Watching one move would also cost more than it saves, so the defender's losing moves are counted everywhere.
_moves_need_counting(Attacker, Here, There, Count) :-
    _attacker_state(Attacker, Here), _defender_move_count(Attacker, There, Count),
    not _attacker_terminal(Attacker, Here, There).
