% What the driver grounds with a game by moves: the move once, with the position left open.
% It then solves under each position that play reaches, as assumptions.

#include "../move.lp".
#include "move_checks.lp".
#defined _can_hold/1.

_any_position.

% The grounder finds the facts that can ever hold, unless the driver knows them already.
#external now(Fact) : _can_hold(Fact). [free]
#external now(Fact) : init(Fact). [free]
#external now(Fact) : next(Fact). [free]
#external turn(bob). [free]
turn(alice) :- not turn(bob).
