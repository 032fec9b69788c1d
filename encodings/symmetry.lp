% Symmetry breaking for search.lp: rules out most renamings of each graph, and always keeps at least one.
% It is sound only if the rules and conditions treat all vertices alike, except for the fixed ones.
%
% Write a graph as a string of bits, one for each possible edge in sorted order, with 1 for an edge that it has.
% Among all renamings of a graph, one has the greatest string, and no swap of two vertices makes that string
% greater. So the search may skip every graph whose string some swap makes greater.
% Any change to this file must keep the renaming with the greatest string, because saved journals rely on that.
%
% Takes __vertex/1, __possible_edge/2, __chosen/2 and __edge/2 from search.lp, and __fixed(V) for each vertex
% that a renaming must leave in place. Derives nothing that is read elsewhere: its effect is its two constraints.

#defined __fixed/1.  #defined __allows_loops/0.

% __maps_vertex(I, J, V, W): swapping the vertices I and J turns V into W.
__swap(I, J) :- __vertex(I), __vertex(J), I < J, not __fixed(I), not __fixed(J).
__maps_vertex(I, J, I, J; I, J, J, I) :- __swap(I, J).
__maps_vertex(I, J, V, V) :- __swap(I, J), __vertex(V), V != I, V != J.

% __maps_edge(I, J, Edge, Image): the same swap turns the possible edge Edge into Image.
__maps_edge(I, J, (U, V), (X, Y)) :-
    __possible_edge(U, V), __maps_vertex(I, J, U, X), __maps_vertex(I, J, V, Y), __possible_edge(X, Y).
__maps_edge(I, J, (U, V), (Y, X)) :-
    __possible_edge(U, V), __maps_vertex(I, J, U, X), __maps_vertex(I, J, V, Y), not __possible_edge(X, Y).

% A swap exchanges bits in pairs. The pairs are ranked from 0 by their earlier bit.
__exchanged_pair(I, J, Rank, Earlier, Later) :-
    __maps_edge(I, J, Earlier, Later), Earlier < Later,
    Rank = #count { Edge : __maps_edge(I, J, Edge, Image), Edge < Image, Edge < Earlier }.

% In the first pair whose bits differ, the earlier bit must be the 1, or the swap would make the string greater.
% __equal_before(I, J, Rank): each pair of a lower rank has equal bits.
__equal_before(I, J, 0) :- __swap(I, J).
:- __equal_before(I, J, Rank), __exchanged_pair(I, J, Rank, (U, V), (X, Y)), not __chosen(U, V), __chosen(X, Y).
__equal_before(I, J, Rank + 1) :-
    __equal_before(I, J, Rank), __exchanged_pair(I, J, Rank, (U, V), Later), not __chosen(U, V).
__equal_before(I, J, Rank + 1) :-
    __equal_before(I, J, Rank), __exchanged_pair(I, J, Rank, Earlier, (X, Y)), __chosen(X, Y).

% In an undirected graph with no loops and no fixed vertex, the string begins with the edges of the first vertex.
% So in the greatest string that vertex has the highest degree, and its neighbours are the vertices right after it.
__first_has_max_degree :- __undirected, not __allows_loops, #false : __fixed(V), __vertex(V).
:- __first_has_max_degree, First = #min { U : __vertex(U) },
   __possible_edge(First, NonNeighbour), not __chosen(First, NonNeighbour),
   __vertex(V), NonNeighbour - First <= #count { W : __edge(V, W) }.
