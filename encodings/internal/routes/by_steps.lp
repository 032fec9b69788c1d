% Gives fixpoint.lp every step as it is. For tiny boards, where pruning costs more than it saves.

#include "../fixpoint.lp".
#include "../../verdict.lp".

_subgame_attacker(Attacker, Attacker)      :- _attacks(Attacker, Defender).
_attacker_state(Attacker, Here)     :- _attacks(Attacker, Defender), _state(Attacker, Here).
_attacker_move(Attacker, Here, Next) :- _attacks(Attacker, Defender), _legal_move(Attacker, Here, Next).
_defender_state(Attacker, There)      :- _attacks(Attacker, Defender), _state(Defender, There).
_defender_move(Attacker, There, Next) :- _attacks(Attacker, Defender), _legal_move(Defender, There, Next).

% Watching an option costs more than it saves, too, so the options are counted everywhere.
_moves_need_counting(Attacker, Here, There, Count) :-
    _attacker_state(Attacker, Here), _defender_move_count(Attacker, There, Count), not _attacker_terminal(Attacker, Here, There).
