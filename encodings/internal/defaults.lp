% States the defaults of board.lp and players.lp as public predicates, so that a variant can read them.
% chase grounds a part only if the rules read its predicate. Each part says what would be assumed anyway.

#program first.
first(bob) :- not first(alice).

#program endless.
endless(bob) :- not endless(alice).

% Where the rules derive one of these predicates from itself, the default would close a loop through not.
% So the rules must name a player themselves, or those that read the predicate would find nobody.
#program first_is_stated.
error("first/1 depends on itself, so it has no default, and here it holds for nobody; derive first(bob) too") :-
    not first(bob), not first(alice).

#program endless_is_stated.
error("endless/1 depends on itself, so it has no default, and here it holds for nobody; derive endless(bob) too") :-
    not endless(bob), not endless(alice).

#program places_of_bob.
place(bob, Vertex) :- node(Vertex).

#program places_of_alice.
place(alice, Vertex) :- node(Vertex).
