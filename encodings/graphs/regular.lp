% Each vertex has exactly `degree` neighbours, whichever way its edges point.
#const degree = 3.

error("degree must be a whole number from 0 to 1000") :- not 0 <= degree <= 1000.

:- node(V), #count { W : edge(V, W); W : edge(W, V) } != degree.
