% The quick fixpoint: the values that wellfounded.lp defines, from each side's own moves.
% No move between positions is grounded, so the cost follows the positions that get decided.
%
% subgames.lp gives the goals and refuges. One of by_steps.lp, factored.lp and by_legs.lp gives the rest:
%
%   _subgame_attacker(Subgame, Player)                    whose hunt it is
%   _attacker_state(Subgame, Here)                   where the attacker can be,
%   _attacker_move(Subgame, Here, Next)               and go
%   _defender_state(Subgame, There)                    where the defender can be,
%   _defender_move(Subgame, There, Next)               and go
%   _watched_move(Subgame, There, Next)              any one of those options; by_steps.lp watches none
%
% _won_on_attacker_turn(Subgame, Here, There): the attacker is to move, and wins.
% _won_on_defender_turn(Subgame, Here, There): the defender is to move, and the attacker wins.

#include "subgames.lp".
#defined _defender_mid_move/2.  #defined _watched_move/3.

_won_on_attacker_turn(Subgame, Here, There) :- _attacker_terminal(Subgame, Here, There).
_won_on_defender_turn(Subgame, Here, There) :- _attacker_terminal(Subgame, Here, There).

% One good move is enough for the attacker. Most of the time goes into finding those moves,
% which a `not` would slow down, so a hunt that has refuges takes them out afterwards.
_has_defender_terminal(Subgame)    :- _defender_terminal(Subgame, Here, There).
_has_no_defender_terminal(Subgame) :- _subgame_attacker(Subgame, Player), not _has_defender_terminal(Subgame).
_won_on_attacker_turn(Subgame, Here, There) :- _has_no_defender_terminal(Subgame), _won_on_defender_turn(Subgame, Next, There), _attacker_move(Subgame, Here, Next).
_has_winning_move(Subgame, Here, There)   :- _has_defender_terminal(Subgame), _won_on_defender_turn(Subgame, Next, There), _attacker_move(Subgame, Here, Next).
_won_on_attacker_turn(Subgame, Here, There) :- _has_winning_move(Subgame, Here, There), not _defender_terminal(Subgame, Here, There).

% The defender is trapped when every option fails, of which there may be none.
% All must fail, so none need be counted before the watched one does, nor on a goal, which is won already.
_defender_move_count(Subgame, There, Count) :- _defender_state(Subgame, There), Count = #count { Next : _defender_move(Subgame, There, Next) }.
_all_defender_moves_lose(Subgame, Here, There)  :- _defender_move_count(Subgame, There, 0), _attacker_state(Subgame, Here).
_moves_need_counting(Subgame, Here, There, Count) :-
    _won_on_attacker_turn(Subgame, Here, Next), _watched_move(Subgame, There, Next), _defender_move_count(Subgame, There, Count),
    not _attacker_terminal(Subgame, Here, There).
_all_defender_moves_lose(Subgame, Here, There) :-
    _moves_need_counting(Subgame, Here, There, Count),
    #count { Next : _won_on_attacker_turn(Subgame, Here, Next), _defender_move(Subgame, There, Next) } >= Count.
_won_on_defender_turn(Subgame, Here, There) :- _all_defender_moves_lose(Subgame, Here, There), not _defender_terminal(Subgame, Here, There), not _defender_mid_move(Subgame, There).

% Now the attacker wins exactly these positions, of those that were asked for.
_attacker_wins(alice, Alice, Bob, alice) :- _subgame_attacker(Subgame, alice), _asked(Bob, Alice, alice), _won_on_attacker_turn(Subgame, Alice, Bob).
_attacker_wins(alice, Alice, Bob, bob)   :- _subgame_attacker(Subgame, alice), _asked(Bob, Alice, bob), _won_on_defender_turn(Subgame, Alice, Bob).
_attacker_wins(bob, Bob, Alice, bob)     :- _subgame_attacker(Subgame, bob), _asked(Bob, Alice, bob), _won_on_attacker_turn(Subgame, Bob, Alice).
_attacker_wins(bob, Bob, Alice, alice)   :- _subgame_attacker(Subgame, bob), _asked(Bob, Alice, alice), _won_on_defender_turn(Subgame, Bob, Alice).
_wins(alice, Bob, Alice, Turn) :- _attacker_wins(alice, Alice, Bob, Turn).
_wins(bob, Bob, Alice, Turn)   :- _attacker_wins(bob, Bob, Alice, Turn).
