% Alice as a team of `cops` pieces. What the rules say of one vertex carries over to the team.

#include "legs.lp".
#include "team_sizes.lp".
#defined _no_team_steps/0.  #defined _loses_pieces/1.

% Cops are interchangeable, so a team is a sorted list: 4, (2,4), (2,(2,4)) and so on.
% _team(Size, Team, Lowest)
_team(1, Cop, Cop) :- node(Cop), valid_cops.
_team(Size + 1, (Cop, Rest), Cop) :-
    _team(Size, Rest, Lowest), Size < cops, node(Cop), Cop <= Lowest, not _over_stage_limit.
place(alice, Team) :- _team(cops, Team, Lowest).

_has_team(alice) :- valid_cops, cops > 1.
_has_compound_states        :- _has_team(alice).
_reserves_empty_tuple      :- _has_team(alice).

% Cops are numbered from the end of the list.
piece(Cop, 1, Cop)                :- node(Cop).
piece((Cop, Rest), Size, Cop)     :- _team(Size, (Cop, Rest), Cop), Size > 1.
piece((Cop, Rest), Number, Other) :- _team(Size, (Cop, Rest), Cop), Size > 1, piece(Rest, Number, Other).

% _insert_cop(Cop, Team, Larger): one more cop, put in order.
_insert_cop(Cop, Rest, (Cop, Rest)) :- _team(Size, (Cop, Rest), Cop), Size > 1.
_insert_cop(Cop, Low, (Low, Cop))   :- _team(2, (Low, Cop), Low).
_insert_cop(Cop, (Low, Rest), (Low, Larger)) :-
    _team(Size, (Low, Rest), Low), 1 < Size < cops, _insert_cop(Cop, Rest, Larger), Low < Cop.

% The teams that play can lead to are smaller too, where pieces can be removed.
_team_in_play(Team) :- _has_team(alice), _team(cops, Team, Lowest).
_team_in_play(Team) :- _loses_pieces(alice), _team(Size, Team, Lowest), Size > 1.
_valid_place(alice, Team) :- _team_in_play(Team).
_cop_in_team(Team, Cop)   :- _team_in_play(Team), piece(Team, Number, Cop).
caught(Bob, Team)  :- _cop_in_team(Team, Cop), caught(Bob, Cop), not spared(Bob, Cop).
escaped(Bob, Team) :- _cop_in_team(Team, Cop), escaped(Bob, Cop).

% A start on one vertex puts every cop there; (4,2), (4,2,7), (4,2,7,1) or a team places them apart.
_team_all_on(Cop, Cop)          :- _has_team(alice), node(Cop).
_team_all_on(Cop, (Cop, Rest))  :- _team_all_on(Cop, Rest), _team(Size, (Cop, Rest), Cop), Size > 1.
begins(alice, Cop, Team)   :- _team_all_on(Cop, Team), place(alice, Team).
begins(alice, (A, Rest), Team) :- _possible_start(alice, (A, Rest)), _insert_cop(A, Rest, Team).
begins(alice, (A, B, C), Team) :- _possible_start(alice, (A, B, C)), _insert_cop(B, C, Two), _insert_cop(A, Two, Team).
begins(alice, (A, B, C, D), Team) :-
    _possible_start(alice, (A, B, C, D)), _insert_cop(C, D, Two), _insert_cop(B, Two, Three), _insert_cop(A, Three, Team).

% How legs.lp takes a team apart. The lowest cop goes next, unless the order can matter.
_group_member(alice, Cop, Cop, ())    :- _has_team(alice), node(Cop).
_group_member(alice, Team, Cop, Rest) :- _insert_cop(Cop, Rest, Team).
_next_piece(alice, (Cop, Rest), Cop, Rest) :- _team(Size, (Cop, Rest), Cop), Size > 1.

% A team's whole steps, of which there are about Degree^cops. The driver wants none unless a rule reads them.
_lists_team_steps :- _has_team(alice), not _no_team_steps.
_each_cop_steps(From, To) :- step(alice, From, To), not blocked(alice, From, To), node(From), not _no_team_steps.
_each_cop_steps((Cop, Rest), Team) :-
    _lists_team_steps, _team(Size, (Cop, Rest), Cop), Size > 1,
    _each_cop_steps(Cop, To), _each_cop_steps(Rest, Others), _insert_cop(To, Others, Team).
step(alice, From, To) :- _lists_team_steps, place(alice, From), _each_cop_steps(From, To).

% A step that a variant gives the whole team is one leg, unless the cops can also take it one at a time.
% Where the steps above are listed, nothing tells such a step from theirs, so it never counts.
_team_step(From, To) :-
    step(alice, From, To), not _each_cop_steps(From, To), not blocked(alice, From, To), _team_in_play(From), _team_in_play(To).
_piece_step(alice, From, To)   :- _team_step(From, To), not _splits_into_cop_steps(From, To).
_group_member(alice, Team, Team, ()) :- _piece_step(alice, From, Team), _team_in_play(Team).

% _splits_into_cop_steps(From, To): the cops can go there one at a time. This is _each_cop_steps for those steps alone.
_split_candidate(From, To)     :- _team_step(From, To).
_split_candidate(Rest, Others) :- _first_cop_steps(From, To, Rest, Others).
_first_cop_steps((Cop, Rest), Team, Rest, Others) :-
    _split_candidate((Cop, Rest), Team), _team(Size, (Cop, Rest), Cop), Size > 1,
    _insert_cop(To, Others, Team), step(alice, Cop, To), not blocked(alice, Cop, To).
_splits_into_cop_steps(From, To) :- _split_candidate(From, To), node(From), step(alice, From, To), not blocked(alice, From, To).
_splits_into_cop_steps(From, To) :- _first_cop_steps(From, To, Rest, Others), _splits_into_cop_steps(Rest, Others).

% That only shows where a veto, a memory or a displacement applies to each cop's step.
_has_rules_for_each_step :- _depends_on_opponent(alice).
_has_rules_for_each_step :- _has_memory(alice).
warning("this has no effect, as the cops can take this step one at a time, under the rules for one cop",
        step(alice, From, To)) :-
    _has_rules_for_each_step, _team_step(From, To), _splits_into_cop_steps(From, To).

% A veto on a whole team needs whole moves.
_needs_whole_moves :- blocked(alice, From, To), _team_in_play(From).
_needs_whole_moves :- banned(alice, Bob, From, To), _team_in_play(From).

error("a vertex is named like a team of cops; rename it", node(Team)) :- _team(Size, Team, Lowest), Size > 1, node(Team).
