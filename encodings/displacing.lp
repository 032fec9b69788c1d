% Lets a step move or remove one of the opponent's pieces.
%
% Takes:
%   displaces(Player, From, To, Vertex, Where)   the player's step from From to To sends one of the opponent's
%                                                pieces from Vertex to Where. If Where is (), it leaves the board
% Derives, for internal/teams_and_memory/legs.lp, which explains stages and groups:
%   _step_outcome(Player, Step, Before, After)   the step changes the opponent's state from Before to After
%   _is_displacing(Player, Step, Before)         the step cannot leave the opponent's state as it is
%   _loses_pieces(Player)                        that player's pieces can be removed

#include "internal/teams_and_memory/legs.lp".
#defined displaces/5.

% These facts tell main.lp that this file is present, and switch on the rules of legs.lp.
_loaded("displacing").
_has_compound_states.
_reserves_empty_tuple.

% A displacing step depends on where the opponent stands, and its effect depends on the order of a team's steps.
_depends_on_opponent(Player) :- displaces(Player, From, To, Vertex, Where), player(Player).
_order_matters(Player)       :- displaces(Player, From, To, Vertex, Where), _has_team(Player).

% A player who has lost every piece stands on ().
_loses_pieces(Other)     :- displaces(Player, From, To, Vertex, ()), _opponent(Player, Other).
_valid_place(Player, ()) :- player(Player).

% _group_after_displacement(Other, Group, Vertex, Where, Changed): one piece of Group goes from Vertex to Where,
% and that leaves the group Changed.
_group_after_displacement(Other, Group, Vertex, (), Rest) :-
    _loses_pieces(Other), _group_member(Other, Group, Vertex, Rest).
_group_after_displacement(Other, Group, Vertex, Where, Changed) :-
    _may_be_displaced(Other, Vertex, Where),
    _group_member(Other, Group, Vertex, Rest), _group_member(Other, Changed, Where, Rest).
_may_be_displaced(Other, Vertex, Where) :- displaces(Player, From, To, Vertex, Where), _opponent(Player, Other).

% A displacement changes the opponent's place, and not the opponent's memory. If a step could displace
% several pieces, it has one outcome for each, and so the player who takes it chooses.
_displacement(Player, (From, To), _side((), Group, Memory), _side((), Changed, Memory)) :-
    displaces(Player, From, To, Vertex, Where), _piece_step(Player, From, To), _opponent(Player, Other),
    _group_after_displacement(Other, Group, Vertex, Where, Changed), _stage(Other, _side((), Group, Memory)).
_stage(Other, After)                 :- _displacement(Player, Step, Before, After), _opponent(Player, Other).
_is_displacing(Player, Step, Before) :- _displacement(Player, Step, Before, After).
_step_outcome(Player, Step, Before, After) :-
    _displacement(Player, Step, Before, After), not _banned_step(Player, Step, Before).

% The player and the places that displaces/5 names must exist. checks.lp explains how mistakes are reported.
_player_argument(Player, displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), not player(Player).
error("a piece must be sent to a place that exists, or to ()", displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _opponent(Player, Other), not _valid_place(Other, Where).
_names_missing_place(displaces(Player, From, To, Vertex, Where)) :-
    displaces(Player, From, To, Vertex, Where), _opponent(Player, Other),
    (Whose, Place) = (Player, From; Player, To; Other, Vertex), not _valid_place(Whose, Place).
