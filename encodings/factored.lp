% The values that wellfounded.lp defines, much sooner: the quick fixpoint, with its hunts pruned.
% It serves wherever neither side's moves depend on where the other stands.
%
% An example to hang the words on: instances/case.lp, the ring 1>2>3>4>1 with a short cut 2>4.
% Alice is the attacker and Bob the defender; (Here,There) is her vertex and his.
%   - Every walk goes on for ever, so she is tireless everywhere and he is nowhere _defender_gets_stuck.
%     Add an edge 3>5, and 5 is doomed: she beats him there by walking on. It is no _defender_move of his.
%   - On the goal (4,4) he is cornered. She can step there from 2, so she _won_on_attacker_turn from (2,4).
%   - From 3 his one option is 4, where she strikes from 2. So she _won_on_defender_turn him on (2,3).
%   - From 2 his options are 3 and 4, of which one is _watched_move, say 3.
%     She strikes from (1,3), by going to 2, so (1,2) is _moves_need_counting and his options are counted.
%     She does not strike from (1,4), so the count falls short, and he gets away.

#include "board.lp".
#include "internal/reachable.lp".
#include "internal/fixpoint.lp".
#include "verdict.lp".

#defined _sweeps_solved/2.  #defined _won_by_sweeps/4.  #defined _depends_on_opponent/1.
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- banned(Player, Bob, Alice, To).
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- _depends_on_opponent(Player).

_left_to_solve(Attacker, Defender) :- _attacks(Attacker, Defender), not _sweeps_solved(Attacker, Attacker), not _sweeps_solved(Defender, Attacker).

% --- Wins that need no chase
% A attacker tires where every walk ends. A defender is doomed where every walk ends and passes no
% refuge. A tireless attacker beats a doomed defender just by walking on, so those pairs, which are
% most of the wins on a sparse board, are never listed.
_attacker_gets_stuck(Attacker, Here) :-
    _left_to_solve(Attacker, Defender), _reachable_state(Attacker, Here), _attacker_gets_stuck(Attacker, Next) : _legal_move(Attacker, Here, Next).
_defender_may_win_in(Attacker, There) :- _defender_terminal(Attacker, Here, There), player(Attacker).
_defender_gets_stuck(_never_stuck(Attacker), There) :-
    _left_to_solve(Attacker, Defender), _reachable_state(Defender, There), not _defender_may_win_in(Attacker, There),
    _defender_gets_stuck(_never_stuck(Attacker), Next) : _legal_move(Defender, There, Next).

% --- So each hunt splits in two
% The hunt named Attacker has the states where the attacker tires, and _never_stuck(Attacker) the others.
_subgame_attacker(Attacker, Attacker; _never_stuck(Attacker), Attacker) :- _left_to_solve(Attacker, Defender).
_attacker_state(Attacker, Here)            :- _attacker_gets_stuck(Attacker, Here).
_attacker_state(_never_stuck(Attacker), Here) :- _left_to_solve(Attacker, Defender), _reachable_state(Attacker, Here), not _attacker_gets_stuck(Attacker, Here).
_attacker_move(Subgame, Here, Next)          :- _subgame_attacker(Subgame, Attacker), _attacker_state(Subgame, Here), _legal_move(Attacker, Here, Next).

% Both have the same endings, and a tireless attacker may step to where she tires, though never back.
_attacker_terminal(_never_stuck(Attacker), Here, There)    :- _attacker_state(_never_stuck(Attacker), Here), _attacker_terminal(Attacker, Here, There).
_defender_terminal(_never_stuck(Attacker), Here, There)  :- _attacker_state(_never_stuck(Attacker), Here), _defender_terminal(Attacker, Here, There).
_won_on_defender_turn(_never_stuck(Attacker), Here, There) :- _won_on_defender_turn(Attacker, Here, There), _has_attacker_states(_never_stuck(Attacker)).

% A step into doom is lost already, so only the defender's other steps have to be refuted.
_has_attacker_states(Subgame) :- _attacker_state(Subgame, Here).
_defender_state(Subgame, There) :-
    _has_attacker_states(Subgame), _subgame_attacker(Subgame, Attacker), _rivals(Attacker, Defender), _reachable_state(Defender, There), not _defender_gets_stuck(Subgame, There).
_defender_move(Subgame, There, Next) :-
    _subgame_attacker(Subgame, Attacker), _rivals(Attacker, Defender), _defender_state(Subgame, There), _legal_move(Defender, There, Next),
    not _defender_gets_stuck(Subgame, Next).

% The option with the most onward options tends to fail last.
_watched_move(Subgame, There, Best) :-
    _defender_state(Subgame, There),
    (Most, Best) = #max { (Count, Next) : _defender_move(Subgame, There, Next), _defender_move_count(Subgame, Next, Count) }.

% --- The wins that fixpoint.lp does not list
_attacker_wins(Attacker, Here, There, Turn) :-
    _asked_for_attacker(Attacker, Here, There, Turn), _attacker_state(_never_stuck(Attacker), Here), _defender_gets_stuck(_never_stuck(Attacker), There).
_attacker_wins(Attacker, Here, There, Turn) :- _won_by_sweeps(Attacker, Here, There, Turn).

% Without draws, the defender wins whatever the attacker does not.
_wins(bob, Bob, Alice, Turn) :- _no_draws, _asked_for_attacker(alice, Alice, Bob, Turn), not _attacker_wins(alice, Alice, Bob, Turn).
_wins(alice, Bob, Alice, Turn) :- _no_draws, _asked_for_attacker(bob, Bob, Alice, Turn), not _attacker_wins(bob, Bob, Alice, Turn).
