% Bob is caught whenever he is within `radius` edges of Alice, going from her.
#const radius = 1.

% Refuse a value of the constant that is out of range.
valid_radius :- 0 <= radius <= 1000.
error("radius must be a whole number from 0 to 1000") :- not valid_radius.

% in_range(Alice, Bob, Edges): a walk of that many edges, at most `radius`, leads from her vertex to his.
in_range(Alice, Alice, 0)       :- node(Alice), valid_radius.
in_range(Alice, Bob, Edges + 1) :- in_range(Alice, Via, Edges), Edges < radius, edge(Via, Bob).

% He is caught wherever there is such a walk.
caught(Bob, Alice) :- in_range(Alice, Bob, Edges).
