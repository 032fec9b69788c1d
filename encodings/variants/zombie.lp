% Alice, or each of her cops, must step along a shortest path to Bob, if there is one.
% Contradicts: alice-may-pass

% Paths are made of the steps that she has, so they respect other variants.
shamble(From, To) :- step(alice, From, To), not blocked(alice, From, To).

has_path(Bob, Bob)   :- node(Bob).
has_path(Alice, Bob) :- shamble(Alice, Next), has_path(Next, Bob).

% The shortest path takes more than Steps steps. Counting up this way ends by itself.
farther_than(Alice, Bob, 0) :- has_path(Alice, Bob), Alice != Bob.
farther_than(Alice, Bob, Steps + 1) :-
    farther_than(Alice, Bob, Steps),
    farther_than(Next, Bob, Steps) : shamble(Alice, Next), has_path(Next, Bob).

distance(Bob, Bob, 0) :- node(Bob).
distance(Alice, Bob, Steps + 1) :- farther_than(Alice, Bob, Steps), not farther_than(Alice, Bob, Steps + 1).

banned(alice, Bob, Alice, To) :-
    distance(Alice, Bob, Steps), Steps > 0, shamble(Alice, To), not distance(To, Bob, Steps - 1).
