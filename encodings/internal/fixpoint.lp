% Finds the positions that the attacker wins, from each player's separate moves. subgames.lp explains the terms.
%
% Takes the terminal positions from subgames.lp, and these from routes/by_steps.lp, routes/by_legs.lp or factored.lp:
%   _subgame_attacker(Subgame, Player)            who attacks in this subgame
%   _attacker_state(Subgame, Here)                her states
%   _attacker_move(Subgame, Here, Next)           her moves
%   _defender_state(Subgame, There)               his states
%   _defender_move(Subgame, There, Next)          his moves
%   _watched_move(Subgame, There, Next)           any one of his moves from There. by_steps.lp does without it
% Derives:
%   _won_on_attacker_turn(Subgame, Here, There)   the attacker is to move, and she wins
%   _won_on_defender_turn(Subgame, Here, There)   the defender is to move, and the attacker wins
%   _wins(Winner, Bob, Alice, Turn)               the same for each _asked_position/3, for verdict.lp
%
% The two _won predicates are won/1 and lost/1 of wellfounded.lp, for one player: she needs one winning move, and all
% his moves must lose. A move changes only the mover's state, so no move between positions has to be grounded.
% The cost therefore depends on the number of positions that are won, and not on the number that exist.

#include "subgames.lp".
#defined _defender_mid_move/2.  #defined _watched_move/3.

% Where the game is over in her favour, she wins whoever is to move.
_won_on_attacker_turn(Subgame, Here, There) :- _attacker_terminal(Subgame, Here, There).
_won_on_defender_turn(Subgame, Here, There) :- _attacker_terminal(Subgame, Here, There).

% On her turn, she wins if one move leads to a won position, unless the defender has won already.
% Most of the time goes into finding these moves, and a `not` in that rule would slow it down.
% So the defender's terminal positions are taken out by a second rule, in the subgames that have any.
_has_defender_terminal(Subgame)    :- _defender_terminal(Subgame, Here, There).
_has_no_defender_terminal(Subgame) :- _subgame_attacker(Subgame, Player), not _has_defender_terminal(Subgame).
_won_on_attacker_turn(Subgame, Here, There) :-
    _has_no_defender_terminal(Subgame),
    _won_on_defender_turn(Subgame, Next, There), _attacker_move(Subgame, Here, Next).
_has_winning_move(Subgame, Here, There) :-
    _has_defender_terminal(Subgame),
    _won_on_defender_turn(Subgame, Next, There), _attacker_move(Subgame, Here, Next).
_won_on_attacker_turn(Subgame, Here, There) :-
    _has_winning_move(Subgame, Here, There), not _defender_terminal(Subgame, Here, There).

% On his turn, she wins if all his moves lose. That holds at once where he has no move.
_defender_move_count(Subgame, There, Count) :-
    _defender_state(Subgame, There), Count = #count { Next : _defender_move(Subgame, There, Next) }.
_all_defender_moves_lose(Subgame, Here, There) :-
    _defender_move_count(Subgame, There, 0), _attacker_state(Subgame, Here).

% Elsewhere his losing moves are counted. They cannot all lose before the watched one does, so counting starts
% only then, much as with a watched literal in a SAT solver. A position that she has won already needs no count.
_moves_need_counting(Subgame, Here, There, Count) :-
    _won_on_attacker_turn(Subgame, Here, Next), _watched_move(Subgame, There, Next),
    _defender_move_count(Subgame, There, Count), not _attacker_terminal(Subgame, Here, There).
_all_defender_moves_lose(Subgame, Here, There) :-
    _moves_need_counting(Subgame, Here, There, Count),
    #count { Next : _won_on_attacker_turn(Subgame, Here, Next), _defender_move(Subgame, There, Next) } >= Count.

% His moves do not matter where he has won already. routes/by_legs.lp deals with the middle of a team's move.
_won_on_defender_turn(Subgame, Here, There) :-
    _all_defender_moves_lose(Subgame, Here, There),
    not _defender_terminal(Subgame, Here, There), not _defender_mid_move(Subgame, There).

% The two _won predicates are complete, so the winners of the positions that are asked about can be read off.
_attacker_wins(alice, Alice, Bob, alice) :-
    _subgame_attacker(Subgame, alice), _asked_position(Bob, Alice, alice), _won_on_attacker_turn(Subgame, Alice, Bob).
_attacker_wins(alice, Alice, Bob, bob) :-
    _subgame_attacker(Subgame, alice), _asked_position(Bob, Alice, bob), _won_on_defender_turn(Subgame, Alice, Bob).
_attacker_wins(bob, Bob, Alice, bob) :-
    _subgame_attacker(Subgame, bob), _asked_position(Bob, Alice, bob), _won_on_attacker_turn(Subgame, Bob, Alice).
_attacker_wins(bob, Bob, Alice, alice) :-
    _subgame_attacker(Subgame, bob), _asked_position(Bob, Alice, alice), _won_on_defender_turn(Subgame, Bob, Alice).
_wins(alice, Bob, Alice, Turn) :- _attacker_wins(alice, Alice, Bob, Turn).
_wins(bob, Bob, Alice, Turn)   :- _attacker_wins(bob, Bob, Alice, Turn).
