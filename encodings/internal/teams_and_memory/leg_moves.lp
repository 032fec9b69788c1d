% A team's legs as moves for wellfounded.lp, in place of whole_moves.lp. An open board has every edge,
% so its whole moves are many. Between two legs of a team, the other side can only wait.

_midway(alice, _side(Moved, Waiting, Memory)) :- _stage(alice, _side(Moved, Waiting, Memory)), Moved != ().
position(at(Bob, Stage, Turn)) :- _midway(alice, Stage), _state(bob, Bob), player(Turn).
move(at(Bob, Stage, bob), at(Bob, Stage, alice)) :- _midway(alice, Stage), _state(bob, Bob).

_goes_on(Bob, Alice) :- _playing(Bob, Alice).
_goes_on(Bob, Stage) :- _midway(alice, Stage), _state(bob, Bob).

move(at(Bob, Stage, alice), at(Bob, Next, bob)) :-
    _goes_on(Bob, Stage), _leg(alice, Stage, Next, Step), not _interacts(alice).
move(at(Bob, Stage, alice), at(After, Next, bob)) :-
    _goes_on(Bob, Stage), _leg(alice, Stage, Next, Step), _meets(alice, Step, Bob, After).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :-
    _playing(Bob, Alice), _leg(bob, Bob, Next, Step), not _interacts(bob).
move(at(Bob, Alice, bob), at(Next, After, alice)) :-
    _playing(Bob, Alice), _leg(bob, Bob, Next, Step), _meets(bob, Step, Alice, After).
