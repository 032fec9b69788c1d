% Cops and robber, but Alice's `cops` never see him.
#include "../move.lp".
#const cops = 1.

% Refuse a value of the constant that is out of range.
error("cops must be a whole number from 1 to 100") :- not 1 <= cops <= 100.

% A position says how many cops stand on each vertex, and where Bob may be. At first he may be anywhere.
first(alice).
init(may_be(Vertex)) :- node(Vertex).

% A piece can move to a neighbour or stay where it is.
near(From, From) :- node(From).
near(From, To)   :- edge(From, To).

% In her first move there is no cop on the board, and she places each one on any vertex.
1 { goes(Cop, To) : node(To) } 1 :- turn(alice), Cop = 1..cops, #false : now(cops_on(From, Count)).

% After that, each cop goes to a near vertex. A cop is named by its vertex and its number among the cops there.
1 { goes((From, Number), To) : near(From, To) } 1 :- turn(alice), now(cops_on(From, Count)), Number = 1..Count.

% After her move the cops are counted again. During Bob's they stay where they are.
next(cops_on(To, Count))     :- turn(alice), node(To), Count = 1..cops, Count = #count { Cop : goes(Cop, To) }.
next(cops_on(Vertex, Count)) :- turn(bob), now(cops_on(Vertex, Count)).

% On his turn Bob may go to any near vertex. As long as he is free, he is not on a vertex that has a cop.
guarded(Vertex)      :- next(cops_on(Vertex, Count)).
next(may_be(Vertex)) :- turn(alice), now(may_be(Vertex)), not guarded(Vertex).
next(may_be(To))     :- turn(bob), now(may_be(From)), near(From, To), not guarded(To).

% She wins when there is no vertex where he may be. `#false : now(...)` means that there is no such fact.
% Ending: Bob has nowhere left to hide
wins(alice) :- #false : now(may_be(Vertex)).

% The remaining rules are only for `chase explain`. These name each move. A tuple with a string is printed as a phrase.
placed(To, Count)      :- next(cops_on(To, Count)), goes(1, _).
moved(From, To, Count) :- near(From, To), Count = 1..cops, Count = #count { Number : goes((From, Number), To) }.
does(("starts on", To))                         :- placed(To, 1).
does(("starts on", To, "with", Count, "cops"))  :- placed(To, Count), Count > 1.
does((From, "->", To))                          :- moved(From, To, 1), From != To.
does((From, "->", To, "with", Count, "cops"))   :- moved(From, To, Count), From != To, Count > 1.
does(("stays on", From))                        :- moved(From, From, 1).
does(("stays on", From, "with", Count, "cops")) :- moved(From, From, Count), Count > 1.
does("moves unseen")                            :- turn(bob).

% These say where to draw the pieces and marks.
stands(alice, Vertex)           :- now(cops_on(Vertex, Count)).
marked(Vertex, (Count, "cops")) :- now(cops_on(Vertex, Count)), Count > 1.
marked(Vertex, "may be here")   :- now(may_be(Vertex)).
