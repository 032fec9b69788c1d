% An edge that Bob has crossed is gone, in both directions and for both sides.
% Contradicts: capture-radius, fast-alice, fast-robber, surrounding, zombie
#include "cops-and-robber.lp".
#include "../obstructing.lp".

% crosses(From, To, Bridge): that step crosses that bridge. A bridge is named by its two ends, the lower first,
% so that both directions have the same name.
crosses(From, To, burnt(From, To)) :- edge(From, To), From < To.
crosses(From, To, burnt(To, From)) :- edge(From, To), To < From.

% Bob has one memory for each bridge. It begins as `no`, and becomes `yes` when he crosses the bridge.
remembers(bob, Bridge, no)         :- crosses(From, To, Bridge).
changes(Bridge, no, From, To, yes) :- crosses(From, To, Bridge).

% Once it is `yes`, forbids/4 keeps Bob off the bridge, and obstructs/4 keeps the cops off it.
forbids(Bridge, yes, From, To)   :- crosses(From, To, Bridge).
obstructs(Bridge, yes, From, To) :- crosses(From, To, Bridge).
