% Legs joined up into whole moves, for factored.lp and positions.lp, and for showing a game.

% A side that goes its own way has steps between its places, like a lone piece.
_walks(Player, Place, Next) :- _composed, _place(Player, Place), _leg(Player, Place, Next, Stride), not _interacts(Player).
_walks(Player, Place, Next) :-
    _walks(Player, Place, _side(Moved, Waiting, Memory)), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Stride).
_joined(Player, Place, Next) :-
    _walks(Player, Place, Next), _at(Player, Next, To), _at(Player, Place, From), not blocked(Player, From, To).
_has_move(Player, Place)  :- passes_when_stuck(Player), _joined(Player, Place, Next).
_can(Player, Place, Next) :- _joined(Player, Place, Next).
_can(Player, Place, Next) :- _pass(Player, Place, Next), not _has_move(Player, Place), not _interacts(Player).

% Otherwise each move has the other side's place in it: There before, and Now.
_ongoing(bob, Bob, Alice; alice, Alice, Bob) :-
    _interacts(Player), _place(bob, Bob), _place(alice, Alice),
    not _over(bob, Bob, Alice), not _over(alice, Bob, Alice).
_tours(Player, Here, There, Next, Now) :-
    _ongoing(Player, Here, There), _leg(Player, Here, Next, Stride), _meets(Player, Stride, There, Now).
_tours(Player, Here, There, Next, Now) :-
    _tours(Player, Here, There, _side(Moved, Waiting, Memory), Before), Moved != (),
    _leg(Player, _side(Moved, Waiting, Memory), Next, Stride), _meets(Player, Stride, Before, Now).
_toured(Player, Here, There, Next, Now) :-
    _tours(Player, Here, There, Next, Now), _at(Player, Next, To), _at(Player, Here, From),
    not blocked(Player, From, To), not _banned(Player, (From, To), There).

_has_move(Player, Here, There) :- passes_when_stuck(Player), _toured(Player, Here, There, Next, Now).
_passes(Player, Here, There, Next) :-
    _interacts(Player), _ongoing(Player, Here, There), _pass(Player, Here, Next), not _has_move(Player, Here, There).

move(at(Bob, Alice, bob), at(Next, Now, alice))   :- _toured(bob, Bob, Alice, Next, Now).
move(at(Bob, Alice, alice), at(Now, Next, bob))   :- _toured(alice, Alice, Bob, Next, Now).
move(at(Bob, Alice, bob), at(Next, Alice, alice)) :- _passes(bob, Bob, Alice, Next).
move(at(Bob, Alice, alice), at(Bob, Next, bob))   :- _passes(alice, Alice, Bob, Next).
