% The cops win, and only then, when each neighbour of Bob's holds one. He never opens or ends a move on a cop.
% Contradicts: attacking-robber, capture-radius
#include "cops-and-robber.lp".
#include "../occupies.lp".
#include "../openings.lp".

% Standing on Bob's vertex does not catch him.
spared(Vertex, Vertex) :- node(Vertex).

% He is caught when the team occupies each of his neighbours. occupies(Cops, _) lists all the teams.
% Ending: Bob is surrounded
caught(Bob, Cops) :- node(Bob), occupies(Cops, _), occupies(Cops, Next) : edge(Bob, Next), Next != Bob.

% He may not step onto a cop or begin on one. Staying is a step too, so a cop who steps onto him makes him move.
banned(bob, From, Cop, Cop) :- step(bob, From, Cop).
cannot_open(bob, Cop, Cop)  :- node(Cop).
