% distance(Alice, Bob, Steps), for variants to include: the fewest steps that take her to his vertex.

% Paths are made of the steps that are open to one piece of hers, so they respect other variants.
shamble(From, To) :- step(alice, From, To), node(To), not blocked(alice, From, To).

has_path(Bob, Bob)   :- node(Bob).
has_path(Alice, Bob) :- shamble(Alice, Next), has_path(Next, Bob).

% The shortest path takes more than Steps steps. On a real graph this count ends by itself,
% but where the edges are open, as under `chase find`, it needs the bound.
places_on_paths(Count) :- Count = #count { Alice : has_path(Alice, Bob) }.
farther_than(Alice, Bob, 0) :- has_path(Alice, Bob), Alice != Bob.
farther_than(Alice, Bob, Steps + 1) :-
    farther_than(Alice, Bob, Steps), places_on_paths(Count), Steps + 2 < Count,
    farther_than(Next, Bob, Steps) : shamble(Alice, Next), has_path(Next, Bob).

distance(Bob, Bob, 0) :- node(Bob).
distance(Alice, Bob, Steps + 1) :- farther_than(Alice, Bob, Steps), not farther_than(Alice, Bob, Steps + 1).
