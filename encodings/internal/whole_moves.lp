% In a game with teams or memory, the legs of teams_and_memory/legs.lp joined up into whole moves.

#defined _leg/4.  #defined _pass/3.  #defined _place_of_state/3.  #defined _step_outcome/4.  #defined _banned_step/3.
#defined _depends_on_opponent/1.  #defined _moves_are_legs/0.

% A side whose steps do not depend on the other side has moves between its states, like a lone piece.
_partial_move(Player, State, Next) :-
    _has_compound_states, not _moves_are_legs, _state(Player, State), _leg(Player, State, Next, Step), not _depends_on_opponent(Player).
_partial_move(Player, State, Next) :-
    _partial_move(Player, State, _side(Moved, Waiting, Memory)), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step).
_whole_move(Player, State, Next) :-
    _partial_move(Player, State, Next), _place_of_state(Player, Next, To), _place_of_state(Player, State, From), not blocked(Player, From, To).
_has_move(Player, State)  :- passes_when_stuck(Player), _whole_move(Player, State, Next).
_legal_move(Player, State, Next) :- _whole_move(Player, State, Next).
_legal_move(Player, State, Next) :- _pass(Player, State, Next), not _has_move(Player, State), not _depends_on_opponent(Player).

% Otherwise each move has the other side's state in it: There before, and Now.
_unfinished_for(bob, Bob, Alice; alice, Alice, Bob) :-
    _depends_on_opponent(Player), not _moves_are_legs, _state(bob, Bob), _state(alice, Alice),
    not _game_over(bob, Bob, Alice), not _game_over(alice, Bob, Alice).
_partial_dependent_move(Player, Here, There, Next, Now) :-
    _unfinished_for(Player, Here, There), _leg(Player, Here, Next, Step), _step_outcome(Player, Step, There, Now).
_partial_dependent_move(Player, Here, There, Next, Now) :-
    _partial_dependent_move(Player, Here, There, _side(Moved, Waiting, Memory), Before), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step), _step_outcome(Player, Step, Before, Now).
_dependent_move(Player, Here, There, Next, Now) :-
    _partial_dependent_move(Player, Here, There, Next, Now), _place_of_state(Player, Next, To), _place_of_state(Player, Here, From),
    not blocked(Player, From, To), not _banned_step(Player, (From, To), There).

_has_move(Player, Here, There) :- passes_when_stuck(Player), _dependent_move(Player, Here, There, Next, Now).
_dependent_pass(Player, Here, There, Next) :-
    _depends_on_opponent(Player), _unfinished_for(Player, Here, There), _pass(Player, Here, Next), not _has_move(Player, Here, There).

move(at(Bob, Alice, bob), at(Next, Now, alice))   :- _dependent_move(bob, Bob, Alice, Next, Now).
move(at(Bob, Alice, alice), at(Now, Next, bob))   :- _dependent_move(alice, Alice, Bob, Next, Now).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :- _dependent_pass(bob, Bob, Alice, Next).
move(at(Bob, Alice, alice), at(Bob, Next, bob))   :- _dependent_pass(alice, Alice, Bob, Next).
