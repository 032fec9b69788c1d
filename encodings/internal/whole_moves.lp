% Joins legs into whole moves, in a game with teams or memory. teams_and_memory/legs.lp explains legs and stages.
% This file is part of the definition: a move is any sequence of legs that leads from one state to the next.
%
% Takes _leg/4, _pass/3 and _step_outcome/4. Derives:
%   _legal_move(Player, State, Next)   as in board.lp, for a player whose steps do not depend on the opponent
%   move(Position, Next)               as in positions.lp, for a player whose steps do

#defined _leg/4.  #defined _pass/3.  #defined _place_of_state/3.  #defined _step_outcome/4.  #defined _banned_step/3.
#defined _depends_on_opponent/1.  #defined _moves_are_legs/0.

% --- A player whose steps do not depend on the opponent

% _partial_move(Player, State, Next): one or more legs of a single move lead from State to the stage Next.
_partial_move(Player, State, Next) :-
    _has_compound_states, not _moves_are_legs, _state(Player, State), _leg(Player, State, Next, Step),
    not _depends_on_opponent(Player).
_partial_move(Player, State, Next) :-
    _partial_move(Player, State, _side(Moved, Waiting, Memory)), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step).

% The move is whole when it ends in a state. blocked/3 can veto it as a whole.
_whole_move(Player, State, Next) :-
    _partial_move(Player, State, Next), _place_of_state(Player, Next, To), _place_of_state(Player, State, From),
    not blocked(Player, From, To).

% The player makes any whole move. If there is none, the player passes, where the rules allow that.
_has_move(Player, State)         :- passes_when_stuck(Player), _whole_move(Player, State, Next).
_legal_move(Player, State, Next) :- _whole_move(Player, State, Next).
_legal_move(Player, State, Next) :-
    _pass(Player, State, Next), not _has_move(Player, State), not _depends_on_opponent(Player).

% --- A player whose steps do depend on the opponent
% The rules are the same, but they also follow the opponent's state, which is There before the move and After it.

% _unfinished_for(Player, Here, There): the game is not over. The player's own state comes first.
_unfinished_for(bob, Bob, Alice; alice, Alice, Bob) :-
    _depends_on_opponent(Player), not _moves_are_legs, _state(bob, Bob), _state(alice, Alice),
    not _game_over(bob, Bob, Alice), not _game_over(alice, Bob, Alice).

% Each leg must be allowed against the opponent's state as the earlier legs have left it.
_partial_dependent_move(Player, Here, There, Next, After) :-
    _unfinished_for(Player, Here, There), _leg(Player, Here, Next, Step), _step_outcome(Player, Step, There, After).
_partial_dependent_move(Player, Here, There, Next, After) :-
    _partial_dependent_move(Player, Here, There, _side(Moved, Waiting, Memory), Before), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step), _step_outcome(Player, Step, Before, After).

% Both blocked/3 and banned/4 can veto the move as a whole.
_dependent_move(Player, Here, There, Next, After) :-
    _partial_dependent_move(Player, Here, There, Next, After),
    _place_of_state(Player, Next, To), _place_of_state(Player, Here, From),
    not blocked(Player, From, To), not _banned_step(Player, (From, To), There).

% A player who has no such move passes, where the rules allow that.
_has_move(Player, Here, There) :- passes_when_stuck(Player), _dependent_move(Player, Here, There, Next, After).
_dependent_pass(Player, Here, There, Next) :-
    _depends_on_opponent(Player), _unfinished_for(Player, Here, There), _pass(Player, Here, Next),
    not _has_move(Player, Here, There).

% Each of these moves and passes is a move between positions.
move(at(Bob, Alice, bob), at(Next, After, alice)) :- _dependent_move(bob, Bob, Alice, Next, After).
move(at(Bob, Alice, alice), at(After, Next, bob)) :- _dependent_move(alice, Alice, Bob, Next, After).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :- _dependent_pass(bob, Bob, Alice, Next).
move(at(Bob, Alice, alice), at(Bob, Next, bob))   :- _dependent_pass(alice, Alice, Bob, Next).
