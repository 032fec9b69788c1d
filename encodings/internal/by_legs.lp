% The values that wellfounded.lp defines, leg by leg, so that no whole move of a team is grounded.
% As in factored.lp, a Hunter is on Here and a Prey on There. Either may be a stage of legs.lp.
%
%   _corners   the hunter has just stepped to Here, and wins
%   _strikes   the prey has just stepped to There, and the hunter wins
%
% If that step ended a move, it is the other side's turn. If not, the same side goes on.

#defined _only_verdict/0.
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), _endless(Prey).
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), not _only_verdict.

_ends(Winner, alice, Alice, Bob) :- _hunts(alice, bob), _over(Winner, Bob, Alice).
_ends(Winner, bob, Bob, Alice)   :- _hunts(bob, alice), _over(Winner, Bob, Alice).
_refuge(Hunter, Here, There) :- _ends(Prey, Hunter, Here, There), Prey != Hunter.
_strikes(Hunter, Here, There) :- _ends(Hunter, Hunter, Here, There).
_corners(Hunter, Here, There) :- _ends(Hunter, Hunter, Here, There).

% Where strides depend on the other side, a hop is a leg with that side's place before and after.
_hop(Player, Stage, There, Next, After) :-
    _interacts(Player), _leg(Player, Stage, Next, Stride), _meets(Player, Stride, There, After).

_amid(Player, _side(Moved, Waiting, Memory)) :- _stage(Player, _side(Moved, Waiting, Memory)), Moved != ().

% --- One good leg is enough for the hunter
% Most of the time goes into these rules, so all that can be is decided beforehand.
_free(Hunter) :- _hunts(Hunter, Prey), not _interacts(Hunter).
_later_leg(Hunter, Here, Next) :- _free(Hunter), _amid(Hunter, Here), _leg(Hunter, Here, Next, Stride).
_first_leg(Hunter, Here, Next) :- _free(Hunter), _place(Hunter, Here), _leg(Hunter, Here, Next, Stride).
_corners(Hunter, Here, There) :- _corners(Hunter, Next, There), _later_leg(Hunter, Here, Next).
_nears(Hunter, Here, There)   :- _corners(Hunter, Next, There), _first_leg(Hunter, Here, Next).
_strikes(Hunter, Here, There) :- _nears(Hunter, Here, There), not _refuge(Hunter, Here, There).

_corners(Hunter, Here, There) :-
    _corners(Hunter, Next, After), _hop(Hunter, Here, There, Next, After), _amid(Hunter, Here).
_nears(Hunter, Here, There) :-
    _corners(Hunter, Next, After), _hop(Hunter, Here, There, Next, After), not _amid(Hunter, Here).

% --- The prey is trapped when every leg fails, of which there may be none
_option(Hunter, There, Next) :- _hunts(Hunter, Prey), not _interacts(Prey), _leg(Prey, There, Next, Stride).
_options(Hunter, There, Count) :-
    _hunts(Hunter, Prey), not _interacts(Prey), _stage(Prey, There),
    Count = #count { Next : _option(Hunter, There, Next) }.
_trapped(Hunter, Here, There) :- _options(Hunter, There, 0), _place(Hunter, Here).

% Legs are counted only once a chosen one has failed.
_watched(Hunter, There, Best, Count) :-
    _options(Hunter, There, Count), Count > 0, Best = #max { Next : _option(Hunter, There, Next) }.
_pressed(Hunter, Here, There, Count) :- _strikes(Hunter, Here, Next), _watched(Hunter, There, Next, Count).
_trapped(Hunter, Here, There) :-
    _pressed(Hunter, Here, There, Count),
    #count { Next : _strikes(Hunter, Here, Next), _option(Hunter, There, Next) } >= Count.

% Failed hops get a predicate of their own: inside the count, the grounder would try every pair of places.
_hops(Hunter, Here, There, Count) :-
    _hunts(Hunter, Prey), _interacts(Prey), _place(Hunter, Here), _stage(Prey, There),
    Count = #count { Next, After : _hop(Prey, There, Here, Next, After) }.
_fails(Hunter, Here, There, Next, After) :-
    _strikes(Hunter, After, Next), _hop(Prey, There, Here, Next, After), Prey != Hunter.
_trapped(Hunter, Here, There) :-
    _hops(Hunter, Here, There, Count), #count { Next, After : _fails(Hunter, Here, There, Next, After) } >= Count.

_strikes(Hunter, Here, _side(Moved, Waiting, Memory)) :-
    _trapped(Hunter, Here, _side(Moved, Waiting, Memory)), Moved != ().
_corners(Hunter, Here, _side((), Group, Memory)) :-
    _trapped(Hunter, Here, _side((), Group, Memory)), not _refuge(Hunter, Here, _side((), Group, Memory)).

% --- The answers
_wins(alice, Bob, Alice, alice) :- _asked(Bob, Alice, alice), _strikes(alice, Alice, Bob).
_wins(alice, Bob, Alice, bob)   :- _asked(Bob, Alice, bob), _corners(alice, Alice, Bob).
_wins(bob, Bob, Alice, bob)     :- _asked(Bob, Alice, bob), _strikes(bob, Bob, Alice).
_wins(bob, Bob, Alice, alice)   :- _asked(Bob, Alice, alice), _corners(bob, Bob, Alice).
