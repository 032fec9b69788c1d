% Searches for graphs: the edges are a choice, and the required verdict is a constraint.
% Each answer set is then a graph with that verdict, and if there is none, there is no such graph.
%
% chase/solving/symbolic_graph.py grounds the part `graph` first and `goal` last. In between it grounds `board` with
% each condition, and `board` and `outcome` with each rule set. Each of those has a namespace of its own,
% so the names that start with two underscores are all that they share.
%
% Takes:
%   __vertex(Vertex)                  the graph has this vertex
%   __undirected, __allows_loops      what kind of graph is searched for
%   __edge_bounds(Min, Max)           optional bounds on the number of edges
%   __start(Player, Start)            a fixed start, or else...
%   __may_start(Player, Start)        ...one of the starts that the search chooses from
%   __required_verdict(Set, Verdict)  the verdict that rule set 1 or 2 must give, or else...
%   __must_differ_in(What)            ...what the two must differ in: "verdict" or "winner"
% Derives:
%   __possible_edge(From, To)         the graph may have this edge; an undirected one is listed once
%   __chosen(From, To)                it does have it
%   __edge(From, To)                  the same, with an undirected edge listed in both directions
%   node/1, edge/2, start/2           the facts of an ordinary case, so that the rules need no change

#program graph.
#defined __undirected/0.  #defined __allows_loops/0.  #defined __edge_bounds/2.
#defined __start/2.  #defined __may_start/2.  #defined __required_verdict/2.  #defined __must_differ_in/1.

% The graph has any set of the possible edges, within the bounds on their number.
__possible_edge(Vertex, Vertex) :- __vertex(Vertex), __allows_loops.
__possible_edge(From, To) :- __vertex(From), __vertex(To), From < To.
__possible_edge(To, From) :- __vertex(From), __vertex(To), From < To, not __undirected.
{ __chosen(From, To) } :- __possible_edge(From, To).
:- __edge_bounds(Min, Max), not Min { __chosen(From, To) } Max.

% An undirected edge goes both ways.
__edge(From, To) :- __chosen(From, To).
__edge(To, From) :- __chosen(From, To), __undirected.

% Where the search chooses the starts, it gives each player one, and never the same to both.
1 { __start(Player, Start) : __may_start(Player, Start) } 1 :- __may_start(Player, _).
:- __may_start(bob, Vertex), __start(bob, Vertex), __start(alice, Vertex).

#program board.
% The chosen graph and starts become an ordinary case.
node(Vertex)          :- __vertex(Vertex).
edge(From, To)        :- __edge(From, To).
start(Player, Vertex) :- __start(Player, Vertex).

#program outcome.
% _rule_set(Set) is 1, or 2 for the rules of --against.
__verdict(Set, Verdict) :- _rule_set(Set), verdict(Verdict).
__winner(Set, Player)   :- _rule_set(Set), winner(Player).
% The rules' own constraints are rewritten to derive __faulty too.
__faulty :- _has_error.
% A graph with starts that the rules forbid is not a case at all.
:- _illegal_start(Player).

#program goal.
% A graph misses the goal if it lacks a required verdict, or if two rule sets that must differ agree on it.
__misses_goal :- __required_verdict(Set, Verdict), not __verdict(Set, Verdict).
__misses_goal :- __must_differ_in("verdict"), __verdict(1, Verdict), __verdict(2, Verdict).
__misses_goal :- __must_differ_in("winner"), __winner(1, Player), __winner(2, Player).
__misses_goal :- __must_differ_in("winner"),
                 not __winner(1, bob), not __winner(1, alice), not __winner(2, bob), not __winner(2, alice).

% A graph on which the rules have a fault stays an answer set, so that the fault is not hidden.
% chase solves each graph again before printing it, and reports the fault then.
:- __misses_goal, not __faulty.
