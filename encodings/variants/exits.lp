% Bob wins on reaching a vertex that the instance marks exit(V).
#defined exit/1.

% Bob wins on an exit, wherever Alice is. If she stands on it too, he is caught instead.
escaped(Bob, Alice) :- exit(Bob), node(Alice).

% Each exit must be a vertex, and a case with no exit is probably a mistake.
error("an exit is not a vertex of the board") :- exit(Bob), not node(Bob).
warning("the case marks no exit(V), so this variant changes nothing") :- not exit(Bob) : node(Bob).
