% An instance may leave out node/1. For stock clingo only: the driver lists the nodes itself,
% after checking the edges and starts against any that the instance declares.

node(From; To) :- edge(From, To).
node(Vertex)   :- start(Player, Vertex), not _has_own_places(Player).
