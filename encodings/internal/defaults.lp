% States the defaults of board.lp and players.lp as public predicates, so that a variant can read them.
% chase grounds a part only if the rules read its predicate. Each part says what would be assumed anyway.

#program first.
first(bob) :- not first(alice).

#program endless.
endless(bob) :- not endless(alice).

#program places_of_bob.
place(bob, Vertex) :- node(Vertex).

#program places_of_alice.
place(alice, Vertex) :- node(Vertex).
