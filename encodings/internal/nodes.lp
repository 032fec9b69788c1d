% An instance may leave out node/1. The driver lists the nodes itself, after checking the edges
% and starts against any that the instance declares, and says so.

#defined _nodes_are_listed/0.  #defined edge/2.  #defined start/2.  #defined _has_custom_places/1.

node(From; To) :- not _nodes_are_listed, edge(From, To).
node(Vertex)   :- not _nodes_are_listed, start(Player, Vertex), not _has_custom_places(Player).
