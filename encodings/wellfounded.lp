% The definition of won, lost and drawn, for any game given as position/1 and move/2.
% Every quicker route is tested against it.
%
% These are true, false and undefined in the well-founded model of
%
%     win(Position) :- move(Position, Next), not win(Next).
%
% That rule has no answer set on a 3-cycle and two on a 2-cycle, so its least fixpoint is
% written out instead. The recursion is positive, hence there is exactly one answer set.

% The player to move wins if some move leaves the opponent lost...
won(Position) :- move(Position, Next), lost(Next).

% ...and loses if every move, of which there may be none, leaves the opponent won.
lost(Position) :- position(Position), won(Next) : move(Position, Next).

% Now won and lost hold wherever one side can force an end. Elsewhere play goes on for ever.
drawn(Position) :- position(Position), not won(Position), not lost(Position).
