% An edge that Bob has crossed is gone, in both directions and for both sides.
% Contradicts: capture-radius, fast-alice, fast-robber, surrounding, zombie
#include "cops-and-robber.lp".
#include "../obstructing.lp".

% A bridge is named by its ends, the lower first, whichever way it is crossed.
crosses(U, V, burnt(U, V)) :- edge(U, V), U < V.
crosses(U, V, burnt(V, U)) :- edge(U, V), V < U.

% Bob has one memory for each bridge. It binds him, and the cops too.
remembers(bob, Bridge, no)     :- crosses(U, V, Bridge).
changes(Bridge, no, U, V, yes) :- crosses(U, V, Bridge).
forbids(Bridge, yes, U, V)     :- crosses(U, V, Bridge).
obstructs(Bridge, yes, U, V)   :- crosses(U, V, Bridge).
