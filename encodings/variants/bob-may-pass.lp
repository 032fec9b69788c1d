% Bob may stay where he is.
step(bob, Place, Place) :- node(Place).
