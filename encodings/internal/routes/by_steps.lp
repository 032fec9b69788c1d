% Gives fixpoint.lp every step as it is. For tiny boards, where pruning costs more than it saves.

#include "../fixpoint.lp".
#include "../../verdict.lp".

_hunter(Hunter, Hunter)      :- _hunts(Hunter, Prey).
_hunter_on(Hunter, Here)     :- _hunts(Hunter, Prey), _state(Hunter, Here).
_advance(Hunter, Here, Next) :- _hunts(Hunter, Prey), _can(Hunter, Here, Next).
_prey_on(Hunter, There)      :- _hunts(Hunter, Prey), _state(Prey, There).
_option(Hunter, There, Next) :- _hunts(Hunter, Prey), _can(Prey, There, Next).

% Watching an option costs more than it saves, too, so the options are counted everywhere.
_pressed(Hunter, Here, There, Count) :-
    _hunter_on(Hunter, Here), _options(Hunter, There, Count), not _goal(Hunter, Here, There).
