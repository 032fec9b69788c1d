% factored.lp's fixpoint alone, for tiny boards, where its short cuts cost more than they save.
#defined _only_verdict/0.

_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), _endless(Prey).
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), not _only_verdict.

_strikes(alice, Alice, Bob) :- _hunts(alice, bob), _over(alice, Bob, Alice).
_corners(alice, Alice, Bob) :- _hunts(alice, bob), _over(alice, Bob, Alice).
_refuge(alice, Alice, Bob)  :- _hunts(alice, bob), _over(bob, Bob, Alice).
_strikes(bob, Bob, Alice)   :- _hunts(bob, alice), _over(bob, Bob, Alice).
_corners(bob, Bob, Alice)   :- _hunts(bob, alice), _over(bob, Bob, Alice).
_refuge(bob, Bob, Alice)    :- _hunts(bob, alice), _over(alice, Bob, Alice).

_option(Hunter, There, Next) :- _hunts(Hunter, Prey), _can(Prey, There, Next).
_options(Hunter, There, Count) :-
    _hunts(Hunter, Prey), _place(Prey, There), Count = #count { Next : _option(Hunter, There, Next) }.
_watched(Hunter, There, Best, Count) :-
    _options(Hunter, There, Count), Count > 0, Best = #max { Next : _option(Hunter, There, Next) }.

_strikes(Hunter, Here, There) :-
    _corners(Hunter, Next, There), _can(Hunter, Here, Next), not _refuge(Hunter, Here, There).
_corners(Hunter, Here, There) :- _options(Hunter, There, 0), _place(Hunter, Here), not _refuge(Hunter, Here, There).
_pressed(Hunter, Here, There, Count) :-
    _strikes(Hunter, Here, Next), _watched(Hunter, There, Next, Count), not _refuge(Hunter, Here, There).
_corners(Hunter, Here, There) :-
    _pressed(Hunter, Here, There, Count),
    #count { Next : _strikes(Hunter, Here, Next), _option(Hunter, There, Next) } >= Count.

_wins(alice, Bob, Alice, alice) :- _asked(Bob, Alice, alice), _strikes(alice, Alice, Bob).
_wins(alice, Bob, Alice, bob)   :- _asked(Bob, Alice, bob), _corners(alice, Alice, Bob).
_wins(bob, Bob, Alice, bob)     :- _asked(Bob, Alice, bob), _strikes(bob, Bob, Alice).
_wins(bob, Bob, Alice, alice)   :- _asked(Bob, Alice, alice), _corners(bob, Bob, Alice).
