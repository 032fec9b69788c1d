% Bob wins on reaching a vertex that the instance marks exit(V).
#defined exit/1.

escaped(Bob, Alice) :- exit(Bob), node(Alice).

error("an exit is not a vertex of the board") :- exit(Bob), not node(Bob).
warning("the case marks no exit(V), so this variant changes nothing") :- not exit(Bob) : node(Bob).
