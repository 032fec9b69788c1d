% The defaults of board.lp, spelt as hooks. The driver adds one where a variant reads that hook.

#program first.
first(bob) :- not first(alice).

#program endless.
endless(bob) :- not endless(alice).

#program places_of_bob.
place(bob, Vertex) :- node(Vertex).

#program places_of_alice.
place(alice, Vertex) :- node(Vertex).
