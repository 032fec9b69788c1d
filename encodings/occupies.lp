% Tells where the cops of a team stand. A variant includes this file to read:
%
%   occupies(Cops, Vertex)   with Alice's team on the place Cops, some cop stands on Vertex
%
% It holds for each place that her team can have in play.

#defined _has_team/1.  #defined _loses_pieces/1.  #defined _cop_in_team/2.

% A team of several cops occupies the vertex of each.
occupies(Team, Cop) :- _cop_in_team(Team, Cop).

% A single cop's place is its vertex. She has a single cop from the start, or after losing the others.
occupies(Cop, Cop) :- node(Cop), not _has_team(alice).
occupies(Cop, Cop) :- node(Cop), _loses_pieces(alice).
