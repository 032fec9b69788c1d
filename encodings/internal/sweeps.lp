% A template, not a program: the driver fills in hunter, prey, k, _now and _before for each round.
% It is a short cut for dense boards, which settles a hunt in a few rounds, without counting.
%
% The driver grounds one round at a time while _another_round holds. Each round is stratified,
% so the grounder stops at the prey's first safe step instead of looking at all of them.
% If the rounds run out, factored.lp does the hunt. Stock clingo always leaves it to that file.

% After round k:
%   _safe   with the hunter to move, the prey survives k more moves of the hunter
%   _free   the same with the prey to move
%   _fell   what was free after the previous round and is not now
% The driver turns _now and _before into the numbers of rounds. The grounder orders a join by
% the sizes of its predicates, so with new ones each round it scans the safe pairs or the steps,
% whichever are fewer. _free repeats the prey's name because a longer atom is matched first.

#include "reach.lp".

#program choice(hunter, prey).

% The one choice between dense and sparse; it changes the time taken, never a value.
% Counting costs about Degree*Degree for each goal, and a sweep about one step for each pair
% of states. So dense boards try sweeps first, for as many rounds as shallow games need.
#defined _settles/2.
_another_round(0, hunter) :-
    _hunts(hunter, prey), not _settles(prey, hunter),
    States = #count { There : _reaches(prey, There) },
    Steps  = #count { There, Next : _reaches(prey, There), _can(prey, There, Next) },
    States > 16, Degree = Steps / States, Degree * Degree >= 2 * States.

#program first_strikes(hunter, prey).

% Before the first round, the prey is both safe and free everywhere but on the goals.
_free_before(hunter, prey, Here, There) :-
    _reaches(hunter, Here), _reaches(prey, There), not _goal(hunter, Here, There).
_struck_now(hunter, Here, There) :-
    _goal(hunter, Next, There), _can(hunter, Here, Next), not _refuge(hunter, Here, There).
_safe_now(hunter, Here, There) :- _free_before(hunter, prey, Here, There), not _struck_now(hunter, Here, There).

#program later_strikes(hunter, prey).

% The hunter strikes by stepping to where the prey has just fallen. Older falls have had their
% strikes already. Nothing moves on a refuge, so it stays safe and free.
_struck_now(hunter, Here, There) :-
    _fell_before(hunter, Next, There), _can(hunter, Here, Next), _safe_before(hunter, Here, There),
    not _refuge(hunter, Here, There).
_safe_now(hunter, Here, There) :- _safe_before(hunter, Here, There), not _struck_now(hunter, Here, There).

#program flight(k, hunter, prey).

% The prey stays free as long as one step is safe.
_free_now(hunter, prey, Here, There) :-
    _free_before(hunter, prey, Here, There), _can(prey, There, Next), _safe_now(hunter, Here, Next).
_free_now(hunter, prey, Here, There) :- _refuge(hunter, Here, There).
_fell_now(hunter, Here, There) :-
    _free_before(hunter, prey, Here, There), not _free_now(hunter, prey, Here, There).

_survives_now(Here, There, hunter) :- _query(hunter, Here, There, hunter), _safe_now(hunter, Here, There).
_survives_now(Here, There, prey)   :- _query(hunter, Here, There, prey), _free_now(hunter, prey, Here, There).
_some_survive_now :- _survives_now(Here, There, Turn).
_some_fell_now    :- _fell_now(hunter, Here, There).

% If nothing fell, nothing ever will. If the hunter has won every query, the prey wins none,
% which settles the other hunt too.
_last_round_now          :- not _some_fell_now.
_last_round_now          :- not _some_survive_now.
_settles(hunter, hunter) :- _last_round_now.
_settles(hunter, prey)   :- not _some_survive_now.
_another_round(k, hunter) :- not _last_round_now, k < 16.

_swept(hunter, Here, There, Turn) :-
    _last_round_now, _query(hunter, Here, There, Turn), not _survives_now(Here, There, Turn).
