% Alice goes 1 to `speed` edges in a move, and captures only where she lands.
#const speed = 2.

% Refuse a value of the constant that is out of range.
valid_speed :- 1 <= speed <= 1000.
error("speed must be a whole number from 1 to 1000") :- not valid_speed.

% dash(From, To, Edges): a walk of that many edges, from 1 to `speed`, leads from one vertex to the other.
dash(From, To, 1)         :- edge(From, To), valid_speed.
dash(From, To, Edges + 1) :- dash(From, Via, Edges), Edges < speed, edge(Via, To).

% Each such walk is a single step for Alice.
step(alice, From, To) :- dash(From, To, Edges).
