% An optimised replacement for positions.lp and wellfounded.lp, for games in which neither player's moves
% depend on where the other stands. Read internal/subgames.lp and internal/fixpoint.lp first.
%
% Takes _legal_move/3 from board.lp. Derives the input of fixpoint.lp, without the part that needs no search:
%   _attacker_gets_stuck(Attacker, Here)    every walk of the attacker from Here ends in a state with no move
%   _defender_gets_stuck(Subgame, There)    the same for the defender, who also passes no state where he may win
%
% If the attacker can walk for ever and the defender gets stuck, she wins just by walking on. Those pairs of states
% are most of her wins on a sparse board, so they are never listed. A move of the defender's into such a pair loses,
% so leaving it out of his moves changes no value. fixpoint.lp finds all other wins.
%
% An example: instances/case.lp is the ring 1>2>3>4>1 with a short cut 2>4. Alice attacks and Bob defends,
% and (Here,There) is her vertex and his.
%   - Every walk can go on for ever, so nobody gets stuck. With an extra edge 3>5, Bob would get stuck
%     on 5, and the step from 3 to 5 would be left out of his moves.
%   - She has caught him on (4,4). She can step to 4 from 2, so (2,4) is _won_on_attacker_turn.
%   - His only move from 3 is to 4, which leads from (2,3) to (2,4). So (2,3) is _won_on_defender_turn.
%   - From 2 he can go to 3 or 4. One of these is his _watched_move, say 3. She wins (1,3) by going to 2,
%     so his losing moves from (1,2) are counted. She does not win (1,4), so only one of the two loses.

#include "board.lp".
#include "internal/reachable.lp".
#include "internal/fixpoint.lp".
#include "verdict.lp".

#defined _sweeps_solved/2.  #defined _won_by_sweeps/4.  #defined _depends_on_opponent/1.

% This file would get other games wrong, so it refuses them.
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- banned(Player, Bob, Alice, To).
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- _depends_on_opponent(Player).

% On a dense board, internal/sweeps.lp may have solved an attacker's subgame already.
_left_to_solve(Attacker, Defender) :-
    _attacks(Attacker, Defender), not _sweeps_solved(Attacker, Attacker), not _sweeps_solved(Defender, Attacker).

% --- Who gets stuck

% A player gets stuck from a state if every move, of which there may be none, leads to such a state.
_attacker_gets_stuck(Attacker, Here) :-
    _left_to_solve(Attacker, Defender), _reachable_state(Attacker, Here),
    _attacker_gets_stuck(Attacker, Next) : _legal_move(Attacker, Here, Next).
_defender_may_win_in(Attacker, There) :- _defender_terminal(Attacker, Here, There), player(Attacker).
_defender_gets_stuck(_never_stuck(Attacker), There) :-
    _left_to_solve(Attacker, Defender), _reachable_state(Defender, There), not _defender_may_win_in(Attacker, There),
    _defender_gets_stuck(_never_stuck(Attacker), Next) : _legal_move(Defender, There, Next).

% --- Two subgames for each attacker

% The subgame named Attacker has the states from which she gets stuck, and _never_stuck(Attacker) has the others.
_subgame_attacker(Attacker, Attacker; _never_stuck(Attacker), Attacker) :- _left_to_solve(Attacker, Defender).
_attacker_state(Attacker, Here) :- _attacker_gets_stuck(Attacker, Here).
_attacker_state(_never_stuck(Attacker), Here) :-
    _left_to_solve(Attacker, Defender), _reachable_state(Attacker, Here), not _attacker_gets_stuck(Attacker, Here).
_attacker_move(Subgame, Here, Next) :-
    _subgame_attacker(Subgame, Attacker), _attacker_state(Subgame, Here), _legal_move(Attacker, Here, Next).

% The game ends in the same positions in both subgames.
_attacker_terminal(_never_stuck(Attacker), Here, There) :-
    _attacker_state(_never_stuck(Attacker), Here), _attacker_terminal(Attacker, Here, There).
_defender_terminal(_never_stuck(Attacker), Here, There) :-
    _attacker_state(_never_stuck(Attacker), Here), _defender_terminal(Attacker, Here, There).

% She can move from the second subgame into the first, though never back, so the second needs the wins of the first.
_won_on_defender_turn(_never_stuck(Attacker), Here, There) :-
    _won_on_defender_turn(Attacker, Here, There), _has_attacker_states(_never_stuck(Attacker)).

% The defender's states and moves leave out the states from which he gets stuck, since he has lost there.
_has_attacker_states(Subgame) :- _attacker_state(Subgame, Here).
_defender_state(Subgame, There) :-
    _has_attacker_states(Subgame), _subgame_attacker(Subgame, Attacker), _opponent(Attacker, Defender),
    _reachable_state(Defender, There), not _defender_gets_stuck(Subgame, There).
_defender_move(Subgame, There, Next) :-
    _subgame_attacker(Subgame, Attacker), _opponent(Attacker, Defender), _defender_state(Subgame, There),
    _legal_move(Defender, There, Next), not _defender_gets_stuck(Subgame, Next).

% Watch the move to the state that has the most moves, because that tends to be the last one found to lose.
_watched_move(Subgame, There, Best) :-
    _defender_state(Subgame, There),
    (Most, Best) = #max {
        (Count, Next) : _defender_move(Subgame, There, Next), _defender_move_count(Subgame, Next, Count)
    }.

% --- The wins that fixpoint.lp does not list

% She wins where only the defender gets stuck, and wherever sweeps.lp has found that she does.
_attacker_wins(Attacker, Here, There, Turn) :-
    _asked_for_attacker(Attacker, Here, There, Turn),
    _attacker_state(_never_stuck(Attacker), Here), _defender_gets_stuck(_never_stuck(Attacker), There).
_attacker_wins(Attacker, Here, There, Turn) :- _won_by_sweeps(Attacker, Here, There, Turn).

% In a game without draws, the defender wins every position that the attacker does not.
_wins(bob, Bob, Alice, Turn) :-
    _no_draws, _asked_for_attacker(alice, Alice, Bob, Turn), not _attacker_wins(alice, Alice, Bob, Turn).
_wins(alice, Bob, Alice, Turn) :-
    _no_draws, _asked_for_attacker(bob, Bob, Alice, Turn), not _attacker_wins(bob, Bob, Alice, Turn).
