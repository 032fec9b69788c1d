% The definition of won, lost and drawn, applied to the explored part of a game by moves.
%
% Takes     position/1 and move/2 over numbers, of which 0 is the opening, and _first_player/1 and _endless_counts_for/1
% Derives   verdict/1 and winner/1, and values/2 for each position if _output_requested("values") holds
%
% won/1 and lost/1 come from wellfounded.lp itself, so on a fully explored game this is the definition.
% A position that is reached but not explored is no position/1, so it is neither won nor lost. Exploring it could
% only add to won/1 and lost/1, so a value that is derived without it is final. The driver stops early only then.
% Likewise, the driver may give just one winning move of a won position, as its other moves cannot change its value.

#include "../../wellfounded.lp".
#include "../../verdict.lp".
#defined position/1.  #defined move/2.  #defined _output_requested/1.

% verdict.lp speaks of the players' places. Here there is one opening, with both players on ().
_opponent(bob, alice; alice, bob).
_opening_state(bob, (); alice, ()).
_asked_position((), (), Turn) :- _first_player(Turn).

_wins(Turn, (), (), Turn)  :- _first_player(Turn), won(0).
_wins(Other, (), (), Turn) :- _first_player(Turn), lost(0), _opponent(Turn, Other).

#show values(won, Position) : _output_requested("values"), won(Position).
#show values(lost, Position) : _output_requested("values"), lost(Position).
