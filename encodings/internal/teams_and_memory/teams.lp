% Alice as a team of `cops` pieces. What the rules say of one vertex carries over to the team.

#include "legs.lp".
#defined _too_many_teams/3.  #defined _no_team_steps/0.  #defined _loses_pieces/1.

% Cops are interchangeable, so a team is a sorted list: 4, (2,4), (2,(2,4)) and so on.
% team(Size, Team, Lowest)
team(1, Cop, Cop) :- node(Cop), valid_cops.
team(Size + 1, (Cop, Rest), Cop) :-
    team(Size, Rest, Lowest), Size < cops, node(Cop), Cop <= Lowest, not _too_many.
place(alice, Team) :- team(cops, Team, Lowest).
_too_many :- _too_many_teams(Cops, Vertices, Limit).

_has_team(alice) :- valid_cops, cops > 1.
_composed        :- _has_team(alice).
_means_none      :- _has_team(alice).

% Cops are numbered from the end of the list.
piece(Cop, 1, Cop)                :- node(Cop).
piece((Cop, Rest), Size, Cop)     :- team(Size, (Cop, Rest), Cop), Size > 1.
piece((Cop, Rest), Number, Other) :- team(Size, (Cop, Rest), Cop), Size > 1, piece(Rest, Number, Other).

% enlist(Cop, Team, Larger): one more cop, put in order.
enlist(Cop, Rest, (Cop, Rest)) :- team(Size, (Cop, Rest), Cop), Size > 1.
enlist(Cop, Low, (Low, Cop))   :- team(2, (Low, Cop), Low).
enlist(Cop, (Low, Rest), (Low, Larger)) :-
    team(Size, (Low, Rest), Low), 1 < Size < cops, enlist(Cop, Rest, Larger), Low < Cop.

% The teams that play can lead to are smaller too, where pieces can be removed.
_team_in_play(Team) :- _has_team(alice), team(cops, Team, Lowest).
_team_in_play(Team) :- _loses_pieces(alice), team(Size, Team, Lowest), Size > 1.
_exists(alice, Team) :- _team_in_play(Team).
_cop_of(Team, Cop)   :- _team_in_play(Team), piece(Team, Number, Cop).
caught(Bob, Team)  :- _cop_of(Team, Cop), caught(Bob, Cop), not spared(Bob, Cop).
escaped(Bob, Team) :- _cop_of(Team, Cop), escaped(Bob, Cop).

% A start on one vertex puts every cop there; (4,2), (4,2,7), (4,2,7,1) or a team places them apart.
_all_on(Cop, Cop)          :- _has_team(alice), node(Cop).
_all_on(Cop, (Cop, Rest))  :- _all_on(Cop, Rest), team(Size, (Cop, Rest), Cop), Size > 1.
begins(alice, Cop, Team)   :- _all_on(Cop, Team), place(alice, Team).
begins(alice, (A, Rest), Team) :- _named(alice, (A, Rest)), enlist(A, Rest, Team).
begins(alice, (A, B, C), Team) :- _named(alice, (A, B, C)), enlist(B, C, Two), enlist(A, Two, Team).
begins(alice, (A, B, C, D), Team) :-
    _named(alice, (A, B, C, D)), enlist(C, D, Two), enlist(B, Two, Three), enlist(A, Three, Team).

% How legs.lp takes a team apart. The lowest cop goes next, unless the order can matter.
_member(alice, Cop, Cop, ())    :- _has_team(alice), node(Cop).
_member(alice, Team, Cop, Rest) :- enlist(Cop, Rest, Team).
_goes_next(alice, (Cop, Rest), Cop, Rest) :- team(Size, (Cop, Rest), Cop), Size > 1.

% A team's whole steps, of which there are about Degree^cops. The driver leaves them out unless a rule reads them.
_lists_team_steps :- _has_team(alice), not _no_team_steps.
patrol(From, To) :- step(alice, From, To), not blocked(alice, From, To), node(From), not _no_team_steps.
patrol((Cop, Rest), Team) :-
    _lists_team_steps, team(Size, (Cop, Rest), Cop), Size > 1,
    patrol(Cop, To), patrol(Rest, Others), enlist(To, Others, Team).
step(alice, From, To) :- _lists_team_steps, place(alice, From), patrol(From, To).

% A step that a variant gives the whole team is one leg. A veto on a whole team needs whole moves.
_piece_step(alice, From, To) :-
    step(alice, From, To), not patrol(From, To), not blocked(alice, From, To), _team_in_play(From), _team_in_play(To).
_member(alice, Team, Team, ()) :- _piece_step(alice, From, Team), _team_in_play(Team).
_needs_whole_moves :- blocked(alice, From, To), _team_in_play(From).
_needs_whole_moves :- banned(alice, Bob, From, To), _team_in_play(From).

error("a vertex is named like a team of cops; rename it", node(Team)) :- team(Size, Team, Lowest), Size > 1, node(Team).
