% The game: Alice chases Bob on a directed graph.
%
% An instance gives node(Vertex), edge(From,To) and start(Player,Vertex). Bob moves first,
% the players alternate, and whoever cannot move loses. Endless play counts for Bob.

% A move takes the player's own piece along one edge.
step(bob,   From, To) :- edge(From, To).
step(alice, From, To) :- edge(From, To).

% Alice wins as soon as the pieces share a vertex, even if she is stuck there.
caught(Vertex, Vertex) :- node(Vertex).

% To change the game, edit the rules above or add some that derive these. Vetoes win.
%   step(Player,From,To)   one more move        blocked(Player,From,To)   one fewer
%   caught(Bob,Alice)      Alice wins there     spared(Bob,Alice)         she does not
%   escaped(Bob,Alice)     Bob wins there, unless he is caught
%   banned(Player,Bob,Alice,To)                 a veto that depends on both pieces
%   first(Player)   endless(Player)   passes_when_stuck(Player)
% docs/variants.md has the whole list.
