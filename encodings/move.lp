% Include this to state a game by the rules of one move. docs/games-by-moves.md works one through.
%
% A position is a set of facts, and whose turn it is. The players alternate.
%
%   init(Fact)               it holds when play begins
%   now(Fact), turn(Player)  the position, for the rules to read
%   next(Fact)               it holds after the move. Nothing else does
%   wins(Player)             the game is over now
%
% The definition: a position's moves are the answer sets of the rules, grounded with that position as facts.
% So a choice rule offers moves, and a constraint forbids some. A player who has no move loses.
%
% Takes     init/1, wins/1 and first/1 from the game's rules
% Derives   now/1 and turn/1 for the opening, unless chase gives the position (internal/any_position.lp)
%
% Under stock clingo, the answer sets are the moves of the opening:
%
%     clingo 0 --project encodings/games/hunters.lp instances/case.lp

#include "internal/nodes.lp".
#include "internal/players.lp".

#defined init/1.  #defined next/1.  #defined wins/1.  #defined does/1.  #defined _position_is_given/0.

% chase states each position that play reaches. Under stock clingo, the position is the opening.
now(Fact)    :- init(Fact), not _position_is_given.
turn(Player) :- _first_player(Player), not _position_is_given.

% Once the game is over, there is no move. chase reads wins/1 first, and then asks for none.
:- wins(Player), not _position_is_given.

% Answer sets with the same next/1 are one move.
#project next/1.
#show next/1.
#show does/1.
