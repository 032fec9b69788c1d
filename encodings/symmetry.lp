% Symmetry breaking for search.lp: rules out most renamings of each graph, and always keeps at least one.
% It is sound only if the rules and conditions treat all vertices alike, except for the fixed ones.
%
% Write a graph as a string of bits, one for each possible edge in sorted order, with 1 for an edge that it has.
% Among all renamings of a graph, one has the greatest string, and no swap of two vertices makes that string
% greater. So the search may skip every graph whose string some swap makes greater.
% Any change to this file must keep the renaming with the greatest string, because saved journals rely on that.
%
% Takes __vertex/1, __possible_edge/2, __chosen/2 and __edge/2 from search.lp, and __fixed(Vertex) for each vertex
% that a renaming must leave in place. Derives nothing that is read elsewhere: its effect is its two constraints.

#defined __fixed/1.  #defined __allows_loops/0.

% __maps_vertex(Low, High, Vertex, Image): swapping the vertices Low and High turns Vertex into Image.
__swap(Low, High) :- __vertex(Low), __vertex(High), Low < High, not __fixed(Low), not __fixed(High).
__maps_vertex(Low, High, Low, High; Low, High, High, Low) :- __swap(Low, High).
__maps_vertex(Low, High, Vertex, Vertex) :- __swap(Low, High), __vertex(Vertex), Vertex != Low, Vertex != High.

% __maps_edge(Low, High, Edge, Image): the same swap turns the possible edge Edge into Image.
__maps_edge(Low, High, (From, To), (NewFrom, NewTo)) :-
    __possible_edge(From, To), __maps_vertex(Low, High, From, NewFrom), __maps_vertex(Low, High, To, NewTo),
    __possible_edge(NewFrom, NewTo).
__maps_edge(Low, High, (From, To), (NewTo, NewFrom)) :-
    __possible_edge(From, To), __maps_vertex(Low, High, From, NewFrom), __maps_vertex(Low, High, To, NewTo),
    not __possible_edge(NewFrom, NewTo).

% A swap exchanges bits in pairs. The pairs are ranked from 0 by their earlier bit.
__exchanged_pair(Low, High, Rank, Earlier, Later) :-
    __maps_edge(Low, High, Earlier, Later), Earlier < Later,
    Rank = #count { Edge : __maps_edge(Low, High, Edge, Image), Edge < Image, Edge < Earlier }.

% In the first pair whose bits differ, the earlier bit must be the 1, or the swap would make the string greater.
% __equal_before(Low, High, Rank): each pair of a lower rank has equal bits.
__equal_before(Low, High, 0) :- __swap(Low, High).
:- __equal_before(Low, High, Rank), __exchanged_pair(Low, High, Rank, (From, To), (NewFrom, NewTo)),
   not __chosen(From, To), __chosen(NewFrom, NewTo).
__equal_before(Low, High, Rank + 1) :-
    __equal_before(Low, High, Rank), __exchanged_pair(Low, High, Rank, (From, To), Later), not __chosen(From, To).
__equal_before(Low, High, Rank + 1) :-
    __equal_before(Low, High, Rank), __exchanged_pair(Low, High, Rank, Earlier, (From, To)), __chosen(From, To).

% In an undirected graph with no loops and no fixed vertex, the string begins with the edges of the first vertex.
% So in the greatest string that vertex has the highest degree, and its neighbours are the vertices right after it.
__first_has_max_degree :- __undirected, not __allows_loops, #false : __fixed(Vertex), __vertex(Vertex).
:- __first_has_max_degree, First = #min { Any : __vertex(Any) },
   __possible_edge(First, NonNeighbour), not __chosen(First, NonNeighbour),
   __vertex(Vertex), NonNeighbour - First <= #count { Neighbour : __edge(Vertex, Neighbour) }.
