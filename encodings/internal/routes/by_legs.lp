% Gives fixpoint.lp a team's moves leg by leg, so that no whole move is grounded.
% Here and There may now be stages of legs.lp. In the middle of a move,
%
%   _corners   the hunter has just stepped to Here, goes on, and wins
%   _strikes   the prey has just stepped to There, goes on, and the hunter wins

#include "../fixpoint.lp".
#include "../../verdict.lp".

_hunter(Hunter, Hunter)  :- _hunts(Hunter, Prey).
_hunter_on(Hunter, Here) :- _hunts(Hunter, Prey), _state(Hunter, Here).
_midway(Player, _side(Moved, Waiting, Memory)) :- _stage(Player, _side(Moved, Waiting, Memory)), Moved != ().
_amid(Hunter, There) :- _hunts(Hunter, Prey), _midway(Prey, There).
_strikes(Hunter, Here, _side(Moved, Waiting, Memory)) :-
    _trapped(Hunter, Here, _side(Moved, Waiting, Memory)), Moved != ().

% --- A side whose steps do not depend on the other side
_is_free(Player) :- player(Player), not _interacts(Player).
_advance(Hunter, Here, Next) :- _is_free(Hunter), _hunter_on(Hunter, Here), _leg(Hunter, Here, Next, Step).
_later_leg(Hunter, Here, Next) :-
    _hunts(Hunter, Prey), _is_free(Hunter), _midway(Hunter, Here), _leg(Hunter, Here, Next, Step).
_corners(Hunter, Here, There) :- _corners(Hunter, Next, There), _later_leg(Hunter, Here, Next).

_prey_on(Hunter, There)       :- _hunts(Hunter, Prey), _is_free(Prey), _stage(Prey, There).
_option(Hunter, There, Next)  :- _hunts(Hunter, Prey), _is_free(Prey), _leg(Prey, There, Next, Step).
_watched(Hunter, There, Last) :- _prey_on(Hunter, There), Last = #max { Next : _option(Hunter, There, Next) }.

% --- A side whose steps do
% _leg_against(Player, Stage, There, Next, After): a leg, with the other side's state before and after.
_leg_against(Player, Stage, There, Next, After) :-
    _interacts(Player), _leg(Player, Stage, Next, Step), _meets(Player, Step, There, After).

_corners(Hunter, Here, There) :-
    _corners(Hunter, Next, After), _leg_against(Hunter, Here, There, Next, After), _midway(Hunter, Here).
_nears(Hunter, Here, There) :-
    _corners(Hunter, Next, After), _leg_against(Hunter, Here, There, Next, After), not _midway(Hunter, Here).

% Failed legs get a predicate of their own: inside the count, the grounder would try every pair of states.
_legs_against(Hunter, Here, There, Count) :-
    _hunts(Hunter, Prey), _interacts(Prey), _state(Hunter, Here), _stage(Prey, There),
    Count = #count { Next, After : _leg_against(Prey, There, Here, Next, After) }.
_fails(Hunter, Here, There, Next, After) :-
    _strikes(Hunter, After, Next), _leg_against(Prey, There, Here, Next, After), Prey != Hunter.
_trapped(Hunter, Here, There) :-
    _legs_against(Hunter, Here, There, Count),
    #count { Next, After : _fails(Hunter, Here, There, Next, After) } >= Count.
