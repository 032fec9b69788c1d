% A short cut for dense boards: settle a hunt in a few rounds, without counting.
%
% The driver grounds one round at a time while _another_round holds. Each round is stratified,
% so the grounder stops at the prey's first safe step instead of looking at all of them.
% If the rounds run out, factored.lp does the hunt. Stock clingo always leaves it to that file.

% After round k:
%   _safe   with the hunter to move, the prey survives k more moves of the hunter
%   _free   the same with the prey to move
%   _fell   what was free after the previous round and is not now
% _free repeats the prey's name because the longer atom makes the grounder match it first.

#program first_round(hunter, prey).

_fell(0, hunter, Here, There) :- _goal(hunter, Here, There).
_safe(0, hunter, Here, There) :-
    _reaches(hunter, Here), _reaches(prey, There), not _goal(hunter, Here, There).
_free(0, hunter, prey, Here, There) :- _safe(0, hunter, Here, There).

#program round(k, hunter, prey).

% The hunter strikes by stepping to where the prey has just fallen. Older falls have had their
% strikes already. Nothing moves on a refuge, so it stays safe and free.
_struck(k, hunter, Here, There) :-
    _fell(k-1, hunter, Next, There), _can(hunter, Here, Next), _safe(k-1, hunter, Here, There),
    not _refuge(hunter, Here, There).
_safe(k, hunter, Here, There) :- _safe(k-1, hunter, Here, There), not _struck(k, hunter, Here, There).

% The prey stays free as long as one step is safe.
_free(k, hunter, prey, Here, There) :-
    _free(k-1, hunter, prey, Here, There), _can(prey, There, Next), _safe(k, hunter, Here, Next).
_free(k, hunter, prey, Here, There) :- _refuge(hunter, Here, There).
_fell(k, hunter, Here, There) :-
    _free(k-1, hunter, prey, Here, There), not _free(k, hunter, prey, Here, There).

_survives(k, hunter, Here, There, hunter) :- _query(hunter, Here, There, hunter), _safe(k, hunter, Here, There).
_survives(k, hunter, Here, There, prey)   :- _query(hunter, Here, There, prey), _free(k, hunter, prey, Here, There).
_some_survive(k, hunter) :- _survives(k, hunter, Here, There, Turn).
_some_fell(k, hunter)    :- _fell(k, hunter, Here, There).

% If nothing fell, nothing ever will. If the hunter has won every query, the prey wins none,
% which settles the other hunt too.
_last_round(k, hunter)   :- not _some_fell(k, hunter).
_last_round(k, hunter)   :- not _some_survive(k, hunter).
_settles(hunter, hunter) :- _last_round(k, hunter).
_settles(hunter, prey)   :- not _some_survive(k, hunter).
_another_round(k, hunter) :- not _last_round(k, hunter), _sweep_limit(hunter, prey, Limit), k < Limit.

_swept(hunter, Here, There, Turn) :-
    _last_round(k, hunter), _query(hunter, Here, There, Turn), not _survives(k, hunter, Here, There, Turn).
