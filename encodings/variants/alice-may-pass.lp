% Alice may stay where she is.
step(alice, Place, Place) :- node(Place).
