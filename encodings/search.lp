% The encodings run backwards: the edges are a choice, and the verdict is a constraint.
% Each answer set is then a graph with that verdict, and if there is none, there is no such graph.
%
% The driver grounds `graph` first and `goal` last. In between it grounds `board` with each condition,
% and `board` and `outcome` with each set of rules. It gives each of those a namespace of its own,
% so the names that start with two underscores are all that they share.

#program graph.
% The driver states __vertex/1, and perhaps __undirected, __edges(Fewest, Most), __start/2 or __any_start.
#defined __undirected/0.  #defined __edges/2.  #defined __start/2.  #defined __any_start/0.
% It also states __wanted(Number, Verdict) for each set of rules, or __differ("verdict" or "winner").
#defined __wanted/2.  #defined __differ/1.

% A slot is a place for one edge. Graphs are simple.
__slot(U, V) :- __vertex(U), __vertex(V), U < V.
__slot(V, U) :- __vertex(U), __vertex(V), U < V, not __undirected.
{ __chosen(U, V) } :- __slot(U, V).
:- __edges(Fewest, Most), not Fewest { __chosen(U, V) } Most.

__edge(U, V) :- __chosen(U, V).
__edge(V, U) :- __chosen(U, V), __undirected.

1 { __start(Player, V) : __vertex(V) } 1 :- __any_start, Player = (bob; alice).
:- __any_start, __start(bob, V), __start(alice, V).

#program board.
node(V)          :- __vertex(V).
edge(U, V)       :- __edge(U, V).
start(Player, V) :- __start(Player, V).

#program outcome.
% _rule_set(Number) is 1, or 2 for the rules of --against. The rules' own constraints also derive __faulty.
__verdict(Number, Verdict) :- _rule_set(Number), verdict(Verdict).
__winner(Number, Player)   :- _rule_set(Number), winner(Player).
__faulty :- _faulty.
__faulty :- _too_many_teams(Cops, Vertices, Limit).
% Starts that the rules veto make no case at all.
:- _illegal_start(Player).

#program guess.
% Beside wellfounded.lp only. If the verdict that is wanted is the one that endless play gives, it is enough
% that the other player cannot win. So clasp may guess further wins for that player, and then need not prove
% each one: a verdict that survives those is true, and a true one survives the guess of none.
_suits(bob, "Yes"; alice, "No").
{ lost(at(Bob, Alice, Player)) } :-
    _rule_set(Number), __wanted(Number, Verdict), _suits(Player, Verdict), _endless(Player),
    position(at(Bob, Alice, Player)).

#program goal.

__missed :- __wanted(Number, Verdict), not __verdict(Number, Verdict).
__missed :- __differ("verdict"), __verdict(1, Verdict), __verdict(2, Verdict).
__missed :- __differ("winner"), __winner(1, Player), __winner(2, Player).
__missed :- __differ("winner"), not __winner(1, bob), not __winner(1, alice), not __winner(2, bob), not __winner(2, alice).

% A graph on which the rules have a fault must not be hidden. The driver solves each find again, and reports it.
:- __missed, not __faulty.
