% The encodings run backwards: the edges are a choice, and the verdict is a constraint.
% Each answer set is then a graph with that verdict, and if there is none, there is no such graph.
%
% The driver grounds `graph` first and `goal` last. In between it grounds `board` with each condition,
% and `board` and `outcome` with each set of rules. It gives each of those a namespace of its own,
% so the names that start with two underscores are all that they share.

#program graph.
% The driver states __vertex/1, and perhaps __undirected, __loops, __edges(Fewest, Most), __start/2 or __may_start/2.
#defined __undirected/0.  #defined __loops/0.  #defined __edges/2.  #defined __start/2.  #defined __may_start/2.
% It also states __wanted(Number, Verdict) for each set of rules, or __differ("verdict" or "winner").
#defined __wanted/2.  #defined __differ/1.

% A slot is a place for one edge.
__slot(V, V) :- __vertex(V), __loops.
__slot(U, V) :- __vertex(U), __vertex(V), U < V.
__slot(V, U) :- __vertex(U), __vertex(V), U < V, not __undirected.
{ __chosen(U, V) } :- __slot(U, V).
:- __edges(Fewest, Most), not Fewest { __chosen(U, V) } Most.

__edge(U, V) :- __chosen(U, V).
__edge(V, U) :- __chosen(U, V), __undirected.

% Starts that are left to the search differ.
1 { __start(Player, Start) : __may_start(Player, Start) } 1 :- __may_start(Player, _).
:- __may_start(bob, V), __start(bob, V), __start(alice, V).

#program board.
node(V)          :- __vertex(V).
edge(U, V)       :- __edge(U, V).
start(Player, V) :- __start(Player, V).

#program outcome.
% _rule_set(Number) is 1, or 2 for the rules of --against. The rules' own constraints also derive __faulty.
__verdict(Number, Verdict) :- _rule_set(Number), verdict(Verdict).
__winner(Number, Player)   :- _rule_set(Number), winner(Player).
__faulty :- _faulty.
% Starts that the rules veto make no case at all.
:- _illegal_start(Player).

#program goal.
__missed :- __wanted(Number, Verdict), not __verdict(Number, Verdict).
__missed :- __differ("verdict"), __verdict(1, Verdict), __verdict(2, Verdict).
__missed :- __differ("winner"), __winner(1, Player), __winner(2, Player).
__missed :- __differ("winner"), not __winner(1, bob), not __winner(1, alice), not __winner(2, bob), not __winner(2, alice).

% A graph on which the rules have a fault must not be hidden. The driver solves each find again, and reports it.
:- __missed, not __faulty.
