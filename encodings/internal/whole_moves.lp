% In a game with teams or memory, the legs of teams_and_memory/legs.lp joined up into whole moves.

#defined _leg/4.  #defined _pass/3.  #defined _at/3.  #defined _meets/4.  #defined _banned/3.
#defined _interacts/1.  #defined _moves_are_legs/0.

% A side whose steps do not depend on the other side has moves between its states, like a lone piece.
_part_move(Player, State, Next) :-
    _composed, not _moves_are_legs, _state(Player, State), _leg(Player, State, Next, Step), not _interacts(Player).
_part_move(Player, State, Next) :-
    _part_move(Player, State, _side(Moved, Waiting, Memory)), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step).
_whole_move(Player, State, Next) :-
    _part_move(Player, State, Next), _at(Player, Next, To), _at(Player, State, From), not blocked(Player, From, To).
_has_move(Player, State)  :- passes_when_stuck(Player), _whole_move(Player, State, Next).
_can(Player, State, Next) :- _whole_move(Player, State, Next).
_can(Player, State, Next) :- _pass(Player, State, Next), not _has_move(Player, State), not _interacts(Player).

% Otherwise each move has the other side's state in it: There before, and Now.
_ongoing(bob, Bob, Alice; alice, Alice, Bob) :-
    _interacts(Player), not _moves_are_legs, _state(bob, Bob), _state(alice, Alice),
    not _over(bob, Bob, Alice), not _over(alice, Bob, Alice).
_part_move_against(Player, Here, There, Next, Now) :-
    _ongoing(Player, Here, There), _leg(Player, Here, Next, Step), _meets(Player, Step, There, Now).
_part_move_against(Player, Here, There, Next, Now) :-
    _part_move_against(Player, Here, There, _side(Moved, Waiting, Memory), Before), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Step), _meets(Player, Step, Before, Now).
_move_against(Player, Here, There, Next, Now) :-
    _part_move_against(Player, Here, There, Next, Now), _at(Player, Next, To), _at(Player, Here, From),
    not blocked(Player, From, To), not _banned(Player, (From, To), There).

_has_move(Player, Here, There) :- passes_when_stuck(Player), _move_against(Player, Here, There, Next, Now).
_passes(Player, Here, There, Next) :-
    _interacts(Player), _ongoing(Player, Here, There), _pass(Player, Here, Next), not _has_move(Player, Here, There).

move(at(Bob, Alice, bob), at(Next, Now, alice))   :- _move_against(bob, Bob, Alice, Next, Now).
move(at(Bob, Alice, alice), at(Now, Next, bob))   :- _move_against(alice, Alice, Bob, Next, Now).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :- _passes(bob, Bob, Alice, Next).
move(at(Bob, Alice, alice), at(Bob, Next, bob))   :- _passes(alice, Alice, Bob, Next).
