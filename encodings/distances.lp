% Computes Alice's shortest paths. A variant includes this file to read:
%
%   distance(Alice, Bob, Steps)   the fewest steps that take her from the vertex Alice to the vertex Bob.
%                                 There is no such atom if she cannot get there
%   shamble(From, To)             one of her pieces may step from the vertex From to the vertex To

% Paths are made of her steps rather than of edges, so they respect other variants.
shamble(From, To) :- step(alice, From, To), node(To), not blocked(alice, From, To).

% has_path(Alice, Bob): some sequence of such steps leads from her vertex to his.
has_path(Bob, Bob)   :- node(Bob).
has_path(Alice, Bob) :- shamble(Alice, Next), has_path(Next, Bob).

% farther_than(Alice, Bob, Steps): the shortest path takes more than Steps steps.
% On a given graph the recursion ends by itself. Under `chase find` the edges are unknown while the rules
% are grounded, so it needs a bound: a shortest path has fewer steps than there are places.
places_on_paths(Count) :- Count = #count { Alice : has_path(Alice, Bob) }.
farther_than(Alice, Bob, 0) :- has_path(Alice, Bob), Alice != Bob.
farther_than(Alice, Bob, Steps + 1) :-
    farther_than(Alice, Bob, Steps), places_on_paths(Count), Steps + 2 < Count,
    farther_than(Next, Bob, Steps) : shamble(Alice, Next), has_path(Next, Bob).

% The distance is the first number that the shortest path does not exceed.
distance(Bob, Bob, 0) :- node(Bob).
distance(Alice, Bob, Steps + 1) :- farther_than(Alice, Bob, Steps), not farther_than(Alice, Bob, Steps + 1).
