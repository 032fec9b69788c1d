% Alice goes 1 to `speed` edges in a move, and captures only where she lands.
#const speed = 2.

valid_speed :- 1 <= speed <= 1000.
error("speed must be a whole number from 1 to 1000") :- not valid_speed.

dash(From, To, 1)         :- edge(From, To), valid_speed.
dash(From, To, Edges + 1) :- dash(From, Via, Edges), Edges < speed, edge(Via, To).

step(alice, From, To) :- dash(From, To, Edges).
