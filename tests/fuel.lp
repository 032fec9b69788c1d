% Alice has fuel for `tank` steps from one vertex to another. Her cops share it.
#const tank = 3.
remembers(alice, fuel, tank).
changes(fuel, Left, From, To, Left - 1) :- tries(fuel, Left, From, To), From != To, Left > 0.
forbids(fuel, 0, From, To)              :- tries(fuel, 0, From, To), From != To.
