% Steps that move or remove a piece of the other side's.
%
%   displaces(Player, From, To, Vertex, Where)   that step of the player's sends one piece of the
%                                                other side's from Vertex to Where; () is off the board

#include "internal/teams_and_memory/legs.lp".
#defined displaces/5.

_loaded("displacing").
_composed.
_means_none.
_interacts(Player)     :- displaces(Player, From, To, Vertex, Where), player(Player).
_order_matters(Player) :- displaces(Player, From, To, Vertex, Where), _has_team(Player).
_loses_pieces(Other)   :- displaces(Player, From, To, Vertex, ()), _rivals(Player, Other).
_exists(Player, ())    :- player(Player).

% What is left of a group when one piece on Vertex goes to Where.
_sent(Other, Group, Vertex, (), Rest) :- _loses_pieces(Other), _member(Other, Group, Vertex, Rest).
_sent(Other, Group, Vertex, Where, Changed) :-
    _sends(Other, Vertex, Where), _member(Other, Group, Vertex, Rest), _member(Other, Changed, Where, Rest).
_sends(Other, Vertex, Where) :- displaces(Player, From, To, Vertex, Where), _rivals(Player, Other).

% If a step could displace several pieces, its player chooses one.
_displacement(Player, (From, To), _side((), Group, Memory), _side((), Changed, Memory)) :-
    displaces(Player, From, To, Vertex, Where), _piece_step(Player, From, To), _rivals(Player, Other),
    _sent(Other, Group, Vertex, Where, Changed), _stage(Other, _side((), Group, Memory)).
_stage(Other, After)            :- _displacement(Player, Step, There, After), _rivals(Player, Other).
_is_displacing(Player, Step, There)  :- _displacement(Player, Step, There, After).
_meets(Player, Step, There, After) :- _displacement(Player, Step, There, After), not _banned(Player, Step, There).

_names(Player, displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), not player(Player).
error("a piece must be sent to a place that exists, or to ()", displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _rivals(Player, Other), not _exists(Other, Where).
_misses(displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _rivals(Player, Other),
    (Whose, Place) = (Player, From; Player, To; Other, Vertex), not _exists(Whose, Place).
