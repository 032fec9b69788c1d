% Cops and robber, but Alice's `cops` never see him.
#include "../move.lp".
#const cops = 1.

error("cops must be a whole number from 1 to 100") :- not 1 <= cops <= 100.

% A position has the cops, and the set of vertices where he may be.
first(alice).
init(may_be(V)) :- node(V).
near(V, V) :- node(V).
near(V, W) :- edge(V, W).

% Each cop moves or stays. Her first move places them anywhere.
1 { goes(Cop, W) : node(W) } 1    :- turn(alice), Cop = 1..cops, #false : now(cops_on(V, Count)).
1 { goes((V, N), W) : near(V, W) } 1 :- turn(alice), now(cops_on(V, Count)), N = 1..Count.
next(cops_on(W, Count)) :- turn(alice), node(W), Count = 1..cops, Count = #count { Cop : goes(Cop, W) }.
next(cops_on(V, Count)) :- turn(bob), now(cops_on(V, Count)).

% So does he, but he is never where a cop is.
guarded(V)      :- next(cops_on(V, Count)).
next(may_be(V)) :- turn(alice), now(may_be(V)), not guarded(V).
next(may_be(W)) :- turn(bob), now(may_be(V)), near(V, W), not guarded(W).

% Ending: Bob has nowhere left to hide
wins(alice) :- #false : now(may_be(V)).

% The rest is for explanations. First, a name for each move. A tuple with a string in it is read as a phrase.
placed(W, Count)   :- next(cops_on(W, Count)), goes(1, _).
moved(V, W, Count) :- near(V, W), Count = 1..cops, Count = #count { N : goes((V, N), W) }.
does(("starts on", W))             :- placed(W, 1).
does((Count, "cops start on", W))  :- placed(W, Count), Count > 1.
does((V, "->", W))                 :- moved(V, W, 1), V != W.
does((Count, "cops", V, "->", W))  :- moved(V, W, Count), V != W, Count > 1.
does(("stays on", V))              :- moved(V, V, 1).
does((Count, "cops stay on", V))   :- moved(V, V, Count), Count > 1.
does("moves unseen")               :- turn(bob).

% Then the pieces and marks on the board.
stands(alice, V)           :- now(cops_on(V, Count)).
marked(V, (Count, "cops")) :- now(cops_on(V, Count)), Count > 1.
marked(V, "may be here")   :- now(may_be(V)).
