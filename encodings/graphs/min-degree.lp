% No vertex has fewer than `min_degree` neighbours, whichever way its edges point.
#const min_degree = 2.

error("min_degree must be a whole number from 0 to 1000") :- not 0 <= min_degree <= 1000.

:- node(V), #count { W : edge(V, W); W : edge(W, V) } < min_degree.
