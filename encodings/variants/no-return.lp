% Straight after going from U to another vertex V, Bob may not go back to U.
#include "../memory.lp".

% Bob remembers the vertex that he has just left. The value is () at first, and after he stays in place.
% tries/4 lists each value of this memory together with each step that he has.
remembers(bob, "came from", ()).
changes("came from", Old, From, To, From) :- tries("came from", Old, From, To), From != To.
changes("came from", Old, Stay, Stay, ()) :- tries("came from", Old, Stay, Stay).

% He may not step to the vertex that he remembers.
forbids("came from", Back, From, Back) :- tries("came from", Back, From, Back).
