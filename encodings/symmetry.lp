% Spares search.lp most renamings of each graph. Sound only if the rules and conditions treat all
% vertices alike, but for those that the driver states as __fixed.
%
% Read a graph as a word of 1s and 0s, a letter for each slot. Of all its renamings, one has the greatest
% word, and no swap of two vertices makes that word greater. So only such graphs need be searched.

#defined __fixed/1.  #defined __loops/0.

__swap(I, J) :- __vertex(I), __vertex(J), I < J, not __fixed(I), not __fixed(J).
__renamed(I, J, I, J; I, J, J, I) :- __swap(I, J).
__renamed(I, J, V, V) :- __swap(I, J), __vertex(V), V != I, V != J.

% A swap exchanges slots in pairs. The first pair whose letters differ decides which word is greater.
__image(I, J, (U, V), (X, Y)) :- __slot(U, V), __renamed(I, J, U, X), __renamed(I, J, V, Y), __slot(X, Y).
__image(I, J, (U, V), (Y, X)) :- __slot(U, V), __renamed(I, J, U, X), __renamed(I, J, V, Y), not __slot(X, Y).
__pair(I, J, Rank, Early, Late) :-
    __image(I, J, Early, Late), Early < Late,
    Rank = #count { Slot : __image(I, J, Slot, Other), Slot < Other, Slot < Early }.

% __tied(I, J, Rank): the pairs before this one have equal letters.
__tied(I, J, 0) :- __swap(I, J).
:- __tied(I, J, Rank), __pair(I, J, Rank, (U, V), (X, Y)), not __chosen(U, V), __chosen(X, Y).
__tied(I, J, Rank + 1) :- __tied(I, J, Rank), __pair(I, J, Rank, (U, V), Late), not __chosen(U, V).
__tied(I, J, Rank + 1) :- __tied(I, J, Rank), __pair(I, J, Rank, Early, (X, Y)), __chosen(X, Y).

% The greatest word begins with the neighbours of the first vertex, so no other vertex has more of them.
__is_plain :- __undirected, not __loops, #false : __fixed(V), __vertex(V).
:- __is_plain, First = #min { U : __vertex(U) }, __slot(First, Lacking), not __chosen(First, Lacking),
   __vertex(V), Lacking - First <= #count { W : __edge(V, W) }.
