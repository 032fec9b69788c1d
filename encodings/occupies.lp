% occupies(Cops, Vertex): with Alice on the place Cops, a cop stands on Vertex.
% It holds for each place that play can bring her to. A lone cop's place is its vertex.

#defined _has_team/1.  #defined _loses_pieces/1.  #defined _cop_in_team/2.

occupies(Team, Cop) :- _cop_in_team(Team, Cop).
occupies(Cop, Cop)  :- node(Cop), not _has_team(alice).
occupies(Cop, Cop)  :- node(Cop), _loses_pieces(alice).
