% The values that wellfounded.lp defines, straight from each player's steps. No move between
% positions is grounded, so the cost follows the positions that get decided, not all of them.
% It serves wherever each side's steps are its own affair. internal/hunts.lp sets the terms.
%
% An example to hang the words on: instances/case.lp, the ring 1>2>3>4>1 with a short cut 2>4.
% Alice is the hunter and Bob the prey; (Here,There) is her vertex and his.
%   - Every walk goes on for ever, so she is "tireless" everywhere and he is nowhere _doomed.
%     Add an edge 3>5, and 5 is doomed: she beats him there by walking on. It is no _option of his.
%   - On the goal (4,4) he is cornered. She can step there from 2, so she _strikes from (2,4).
%   - From 3 his one option is 4, where she strikes from 2. So she _corners him on (2,3).
%   - From 2 his options are 3 and 4, of which one is _watched, say 3.
%     She strikes from (1,3), by going to 2, so (1,2) is _pressed and his options are counted.
%     She does not strike from (1,4), so the count falls short, and he gets away.

#include "board.lp".
#include "internal/hunts.lp".
#include "verdict.lp".

#defined _settles/2.  #defined _swept/4.  #defined _interacts/1.
error("factored.lp cannot express banned/4 or displaces/5; use main.lp") :- banned(Player, Bob, Alice, To).
error("factored.lp cannot express banned/4 or displaces/5; use main.lp") :- _interacts(Player).

_counts(Hunter, Prey) :- _hunts(Hunter, Prey), not _settles(Hunter, Hunter), not _settles(Prey, Hunter).

% --- Wins that need no chase
% A hunter tires where every walk ends. A prey is doomed where every walk ends and passes no
% refuge. A tireless hunter beats a doomed prey just by walking on, so those pairs, which are
% most of the wins on a sparse board, are never listed.
_tires(Hunter, Here) :-
    _counts(Hunter, Prey), _reaches(Hunter, Here), _tires(Hunter, Next) : _can(Hunter, Here, Next).
_stamina(Hunter, Here, "tires")    :- _tires(Hunter, Here).
_stamina(Hunter, Here, "tireless") :- _counts(Hunter, Prey), _reaches(Hunter, Here), not _tires(Hunter, Here).

_may_shelter(Hunter, There) :- _refuge(Hunter, Here, There).
_doomed(Hunter, "tireless", There) :-
    _counts(Hunter, Prey), _reaches(Prey, There), not _may_shelter(Hunter, There),
    _doomed(Hunter, "tireless", Next) : _can(Prey, There, Next).

% --- The prey's options
% A step into doom is lost already, so only the other steps have to be refuted.
_has_stamina(Hunter, Stamina) :- _stamina(Hunter, Here, Stamina).
_hopeful(Hunter, Stamina, There) :-
    _counts(Hunter, Prey), _has_stamina(Hunter, Stamina), _reaches(Prey, There),
    not _doomed(Hunter, Stamina, There).
_option(Hunter, Stamina, There, Next) :-
    _counts(Hunter, Prey), _hopeful(Hunter, Stamina, There), _can(Prey, There, Next),
    not _doomed(Hunter, Stamina, Next).
_options(Hunter, Stamina, There, Count) :-
    _hopeful(Hunter, Stamina, There), Count = #count { Next : _option(Hunter, Stamina, There, Next) }.

% All options must fail, so none need be counted before a chosen one does. Any choice is sound;
% the option with the most onward options tends to fail last.
_watched(Hunter, Stamina, There, Best) :-
    _hopeful(Hunter, Stamina, There),
    (Most, Best) = #max { (Count, Next) : _option(Hunter, Stamina, There, Next),
                                          _options(Hunter, Stamina, Next, Count) }.

% --- The least fixpoint
% _strikes: the hunter is to move and wins. _corners: the prey is to move and the hunter wins.
_strikes(Hunter, Here, There) :- _counts(Hunter, Prey), _goal(Hunter, Here, There).
_corners(Hunter, Here, There) :- _counts(Hunter, Prey), _goal(Hunter, Here, There).

% One good step is enough for the hunter. No unlisted pair is missed: a hunter who tires has
% no step to a tireless place, and a tireless one needs no proof against a doomed prey.
_strikes(Hunter, Here, There) :-
    _corners(Hunter, Next, There), _can(Hunter, Here, Next), _reaches(Hunter, Here),
    not _refuge(Hunter, Here, There).

% The prey is cornered with no option at all, or when the hunter strikes after each one.
_corners(Hunter, Here, There) :-
    _options(Hunter, Stamina, There, 0), _stamina(Hunter, Here, Stamina), not _refuge(Hunter, Here, There).
_pressed(Hunter, Stamina, Here, There) :-
    _strikes(Hunter, Here, Next), _stamina(Hunter, Here, Stamina), _watched(Hunter, Stamina, There, Next),
    not _refuge(Hunter, Here, There).
_corners(Hunter, Here, There) :-
    _pressed(Hunter, Stamina, Here, There), _options(Hunter, Stamina, There, Count),
    #count { Next : _strikes(Hunter, Here, Next), _option(Hunter, Stamina, There, Next) } >= Count.

% --- The answers
% Now a hunter wins exactly the listed pairs, the unlisted ones, and what sweeps.lp settled.
_beats(Hunter, Here, There, Hunter) :- _query(Hunter, Here, There, Hunter), _strikes(Hunter, Here, There).
_beats(Hunter, Here, There, Turn) :-
    _query(Hunter, Here, There, Turn), _corners(Hunter, Here, There), Turn != Hunter.
_beats(Hunter, Here, There, Turn) :-
    _query(Hunter, Here, There, Turn), _stamina(Hunter, Here, Stamina), _doomed(Hunter, Stamina, There).
_beats(Hunter, Here, There, Turn) :- _swept(Hunter, Here, There, Turn).

_wins(alice, Bob, Alice, Turn) :- _beats(alice, Alice, Bob, Turn).
_wins(bob, Bob, Alice, Turn)   :- _beats(bob, Bob, Alice, Turn).

% Without draws, the prey wins whatever the hunter does not.
_wins(bob, Bob, Alice, Turn) :- _no_draws, _query(alice, Alice, Bob, Turn), not _beats(alice, Alice, Bob, Turn).
_wins(alice, Bob, Alice, Turn) :- _no_draws, _query(bob, Bob, Alice, Turn), not _beats(bob, Bob, Alice, Turn).
