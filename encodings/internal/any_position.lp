% Lets the driver ask for the moves of any position of a game by moves, and not just those of the opening.
%
% Takes     now/1 and turn/1, which the driver states before the rules are grounded. They are facts for one
%           position, or a free choice among facts that play has reached.
% Derives   _position_is_given, which stops move.lp from deriving the opening as the position.
%
% No rule derives now/1 or turn/1 then, so the answer sets under each choice are those of that position as facts.

#include "../move.lp".

_position_is_given.
