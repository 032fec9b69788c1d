% The definition, for a game by moves. The driver numbers the positions that it has explored, from 0 for
% the opening, and states position/1, move/2, _first/1 and _endless/1. A position that is reached but not
% explored is no position/1, so it is neither won nor lost, and a value that shows all the same is final.

#include "../../wellfounded.lp".
#include "../../verdict.lp".
#defined position/1.  #defined move/2.  #defined _want/1.

_rivals(bob, alice; alice, bob).
_opens(bob, (); alice, ()).
_asked((), (), Turn) :- _first(Turn).

_wins(Turn, (), (), Turn)  :- _first(Turn), won(0).
_wins(Other, (), (), Turn) :- _first(Turn), lost(0), _rivals(Turn, Other).

#show values(won, Position) : _want("values"), won(Position).
#show values(lost, Position) : _want("values"), lost(Position).
