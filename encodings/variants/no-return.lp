% Straight after going from U to another vertex V, Bob may not go back to U.
#include "../memory.lp".

remembers(bob, "came from", ()).
changes("came from", Old, From, To, From) :- tries("came from", Old, From, To), From != To.
changes("came from", Old, Stay, Stay, ()) :- tries("came from", Old, Stay, Stay).
forbids("came from", Back, From, Back)    :- tries("came from", Back, From, Back).
