% Include this to state a game by the rules of one move. docs/games-by-moves.md works one through.
%
% A position is a set of facts, and whose turn it is. The players alternate.
%
%   init(Fact)               it holds when play begins
%   now(Fact), turn(Player)  the position, for the rules to read
%   next(Fact)               it holds after the move. Nothing else does
%   wins(Player)             the game is over now
%
% Each answer set is a legal move, so a choice offers moves and a constraint takes some away.
% Whoever has none loses. Under stock clingo, the answer sets are the moves of the opening:
%
%     clingo 0 --project encodings/games/hunters.lp instances/case.lp

#include "internal/nodes.lp".
#include "internal/players.lp".

#defined init/1.  #defined next/1.  #defined wins/1.  #defined does/1.  #defined _any_position/0.

% The driver grounds the move once, for _any_position. Otherwise the position is the opening.
now(Fact)    :- init(Fact), not _any_position.
turn(Player) :- _first(Player), not _any_position.

% Once the game is over, there is no move.
:- wins(Player), not _any_position.

% Answer sets with the same next/1 are one move.
#project next/1.
#show next/1.
#show does/1.
