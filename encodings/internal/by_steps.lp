% Gives fixpoint.lp every step as it is. For tiny boards, where pruning costs more than it saves.

_hunter(Hunter, Hunter)       :- _hunts(Hunter, Prey).
_hunter_on(Hunter, Here)      :- _hunts(Hunter, Prey), _state(Hunter, Here).
_advance(Hunter, Here, Next)  :- _hunts(Hunter, Prey), _can(Hunter, Here, Next).
_prey_on(Hunter, There)       :- _hunts(Hunter, Prey), _state(Prey, There).
_option(Hunter, There, Next)  :- _hunts(Hunter, Prey), _can(Prey, There, Next).
_watched(Hunter, There, Last) :- _prey_on(Hunter, There), Last = #max { Next : _option(Hunter, There, Next) }.
