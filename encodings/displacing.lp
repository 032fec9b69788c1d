% Steps that move or remove a piece of the other side's.
%
%   displaces(Player, From, To, Vertex, Where)   that step of the player's sends one piece of the
%                                                other side's from Vertex to Where; () is off the board

#include "internal/teams_and_memory/legs.lp".
#defined displaces/5.

_loaded("displacing").
_has_compound_states.
_reserves_empty_tuple.
_depends_on_opponent(Player)     :- displaces(Player, From, To, Vertex, Where), player(Player).
_order_matters(Player) :- displaces(Player, From, To, Vertex, Where), _has_team(Player).
_loses_pieces(Other)   :- displaces(Player, From, To, Vertex, ()), _rivals(Player, Other).
_valid_place(Player, ())    :- player(Player).

% What is left of a group when one piece on Vertex goes to Where.
_group_after_displacement(Other, Group, Vertex, (), Rest) :- _loses_pieces(Other), _group_member(Other, Group, Vertex, Rest).
_group_after_displacement(Other, Group, Vertex, Where, Changed) :-
    _may_be_displaced(Other, Vertex, Where), _group_member(Other, Group, Vertex, Rest), _group_member(Other, Changed, Where, Rest).
_may_be_displaced(Other, Vertex, Where) :- displaces(Player, From, To, Vertex, Where), _rivals(Player, Other).

% If a step could displace several pieces, its player chooses one.
_displacement(Player, (From, To), _side((), Group, Memory), _side((), Changed, Memory)) :-
    displaces(Player, From, To, Vertex, Where), _piece_step(Player, From, To), _rivals(Player, Other),
    _group_after_displacement(Other, Group, Vertex, Where, Changed), _stage(Other, _side((), Group, Memory)).
_stage(Other, After)            :- _displacement(Player, Step, There, After), _rivals(Player, Other).
_is_displacing(Player, Step, There)  :- _displacement(Player, Step, There, After).
_step_outcome(Player, Step, There, After) :- _displacement(Player, Step, There, After), not _banned_step(Player, Step, There).

_player_argument(Player, displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), not player(Player).
error("a piece must be sent to a place that exists, or to ()", displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _rivals(Player, Other), not _valid_place(Other, Where).
_names_missing_place(displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _rivals(Player, Other),
    (Whose, Place) = (Player, From; Player, To; Other, Vertex), not _valid_place(Whose, Place).
