% The quick fixpoint: the values that wellfounded.lp defines, from each side's own moves.
% No move between positions is grounded, so the cost follows the positions that get decided.
%
% hunts.lp gives the goals and refuges. One of by_steps.lp, factored.lp and by_legs.lp gives the rest:
%
%   _hunter(Hunt, Player)                    whose hunt it is
%   _hunter_on(Hunt, Here)                   where the hunter can be,
%   _advance(Hunt, Here, Next)               and go
%   _prey_on(Hunt, There)                    where the prey can be,
%   _option(Hunt, There, Next)               and go
%   _watched(Hunt, There, Next)              any one of those options; by_steps.lp watches none
%
% _strikes(Hunt, Here, There): the hunter is to move, and wins.
% _corners(Hunt, Here, There): the prey is to move, and the hunter wins.

#include "hunts.lp".
#defined _amid/2.  #defined _watched/3.

_strikes(Hunt, Here, There) :- _goal(Hunt, Here, There).
_corners(Hunt, Here, There) :- _goal(Hunt, Here, There).

% One good move is enough for the hunter. Most of the time goes into finding those moves,
% which a `not` would slow down, so a hunt that has refuges takes them out afterwards.
_has_refuge(Hunt)    :- _refuge(Hunt, Here, There).
_has_no_refuge(Hunt) :- _hunter(Hunt, Player), not _has_refuge(Hunt).
_strikes(Hunt, Here, There) :- _has_no_refuge(Hunt), _corners(Hunt, Next, There), _advance(Hunt, Here, Next).
_nears(Hunt, Here, There)   :- _has_refuge(Hunt), _corners(Hunt, Next, There), _advance(Hunt, Here, Next).
_strikes(Hunt, Here, There) :- _nears(Hunt, Here, There), not _refuge(Hunt, Here, There).

% The prey is trapped when every option fails, of which there may be none.
% All must fail, so none need be counted before the watched one does, nor on a goal, which is won already.
_options(Hunt, There, Count) :- _prey_on(Hunt, There), Count = #count { Next : _option(Hunt, There, Next) }.
_trapped(Hunt, Here, There)  :- _options(Hunt, There, 0), _hunter_on(Hunt, Here).
_pressed(Hunt, Here, There, Count) :-
    _strikes(Hunt, Here, Next), _watched(Hunt, There, Next), _options(Hunt, There, Count),
    not _goal(Hunt, Here, There).
_trapped(Hunt, Here, There) :-
    _pressed(Hunt, Here, There, Count),
    #count { Next : _strikes(Hunt, Here, Next), _option(Hunt, There, Next) } >= Count.
_corners(Hunt, Here, There) :- _trapped(Hunt, Here, There), not _refuge(Hunt, Here, There), not _amid(Hunt, There).

% Now the hunter wins exactly these positions, of those that were asked for.
_beats(alice, Alice, Bob, alice) :- _hunter(Hunt, alice), _asked(Bob, Alice, alice), _strikes(Hunt, Alice, Bob).
_beats(alice, Alice, Bob, bob)   :- _hunter(Hunt, alice), _asked(Bob, Alice, bob), _corners(Hunt, Alice, Bob).
_beats(bob, Bob, Alice, bob)     :- _hunter(Hunt, bob), _asked(Bob, Alice, bob), _strikes(Hunt, Bob, Alice).
_beats(bob, Bob, Alice, alice)   :- _hunter(Hunt, bob), _asked(Bob, Alice, alice), _corners(Hunt, Bob, Alice).
_wins(alice, Bob, Alice, Turn) :- _beats(alice, Alice, Bob, Turn).
_wins(bob, Bob, Alice, Turn)   :- _beats(bob, Bob, Alice, Turn).
