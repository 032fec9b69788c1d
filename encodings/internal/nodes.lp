% Derives node/1 from edge/2 and start/2, so that a case given to clingo alone may leave it out.
%
% chase lists the vertices itself, after checking the edges and starts against any that the case declares.
% It then states _nodes_are_listed, which switches these rules off.

#defined _nodes_are_listed/0.  #defined edge/2.  #defined start/2.  #defined _has_custom_places/1.

% Both ends of an edge are vertices. So is a start, unless the rules give that player other places.
node(From; To) :- not _nodes_are_listed, edge(From, To).
node(Vertex)   :- not _nodes_are_listed, start(Player, Vertex), not _has_custom_places(Player).
