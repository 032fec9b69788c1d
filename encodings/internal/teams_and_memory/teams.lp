% Gives Alice a team of `cops` pieces, and applies what the rules say about one vertex to each cop.
%
% Takes the constant `cops` and valid_cops/0 from variants/cops-and-robber.lp, and the rules for one cop.
% Derives place/2, piece/3, begins/3, caught/2, escaped/2 and step/3 for whole teams, and:
%   _has_team(alice)                        she has more than one cop
%   _cop_in_team(Team, Cop)                 the team has a cop on that vertex
%   _group_member(alice, Team, Cop, Rest)   for legs.lp: the team consists of that cop and the team Rest
%   _next_piece(alice, Team, Cop, Rest)     for legs.lp: that cop may step next

#include "legs.lp".
#include "team_sizes.lp".
#defined _no_team_steps/0.  #defined _loses_pieces/1.

% --- Teams as places

% Cops are interchangeable, so a team is a sorted list of their vertices: 4, (2,4), (2,(2,4)) and so on.
% _team(Size, Team, Lowest): Team has Size cops, and Lowest is its first vertex.
_team(1, Cop, Cop) :- node(Cop), valid_cops.
_team(Size + 1, (Cop, Rest), Cop) :-
    _team(Size, Rest, Lowest), Size < cops, node(Cop), Cop <= Lowest, not _over_stage_limit.
place(alice, Team) :- _team(cops, Team, Lowest).

% Two or more cops switch on the rules of legs.lp. One cop is an ordinary piece.
_has_team(alice)      :- valid_cops, cops > 1.
_has_compound_states  :- _has_team(alice).
_reserves_empty_tuple :- _has_team(alice).

% Cops are numbered from the end of the list.
piece(Cop, 1, Cop)                :- node(Cop).
piece((Cop, Rest), Size, Cop)     :- _team(Size, (Cop, Rest), Cop), Size > 1.
piece((Cop, Rest), Number, Other) :- _team(Size, (Cop, Rest), Cop), Size > 1, piece(Rest, Number, Other).

% _insert_cop(Cop, Team, Larger): inserting a cop into the sorted list Team gives the sorted list Larger.
_insert_cop(Cop, Rest, (Cop, Rest)) :- _team(Size, (Cop, Rest), Cop), Size > 1.
_insert_cop(Cop, Low, (Low, Cop))   :- _team(2, (Low, Cop), Low).
_insert_cop(Cop, (Low, Rest), (Low, Larger)) :-
    _team(Size, (Low, Rest), Low), 1 < Size < cops, _insert_cop(Cop, Rest, Larger), Low < Cop.

% Play uses the teams of full size, and smaller ones too if cops can be removed.
_team_in_play(Team)       :- _has_team(alice), _team(cops, Team, Lowest).
_team_in_play(Team)       :- _loses_pieces(alice), _team(Size, Team, Lowest), Size > 1.
_valid_place(alice, Team) :- _team_in_play(Team).
_cop_in_team(Team, Cop)   :- _team_in_play(Team), piece(Team, Number, Cop).

% An ending holds for a team if it holds for any of its cops.
caught(Bob, Team)  :- _cop_in_team(Team, Cop), caught(Bob, Cop), not spared(Bob, Cop).
escaped(Bob, Team) :- _cop_in_team(Team, Cop), escaped(Bob, Cop).

% A start on one vertex puts every cop there.
_team_all_on(Cop, Cop)         :- _has_team(alice), node(Cop).
_team_all_on(Cop, (Cop, Rest)) :- _team_all_on(Cop, Rest), _team(Size, (Cop, Rest), Cop), Size > 1.
begins(alice, Cop, Team)       :- _team_all_on(Cop, Team), place(alice, Team).

% A start can also list up to four vertices in any order, such as (4,2) or (4,2,7,1), or it can be a team.
begins(alice, (First, Rest), Team) :- _possible_start(alice, (First, Rest)), _insert_cop(First, Rest, Team).
begins(alice, (First, Second, Third), Team) :-
    _possible_start(alice, (First, Second, Third)), _insert_cop(Second, Third, Pair), _insert_cop(First, Pair, Team).
begins(alice, (First, Second, Third, Fourth), Team) :-
    _possible_start(alice, (First, Second, Third, Fourth)),
    _insert_cop(Third, Fourth, Pair), _insert_cop(Second, Pair, Triple), _insert_cop(First, Triple, Team).

% --- How a team moves

% legs.lp moves one cop at a time. The cop on the lowest vertex steps next, unless the order can matter.
_group_member(alice, Cop, Cop, ())    :- _has_team(alice), node(Cop).
_group_member(alice, Team, Cop, Rest) :- _insert_cop(Cop, Rest, Team).
_next_piece(alice, (Cop, Rest), Cop, Rest) :- _team(Size, (Cop, Rest), Cop), Size > 1.

% _each_cop_steps(From, To): the team From becomes the team To when each cop takes one step.
% A team has about Degree^cops such steps, so chase states _no_team_steps unless a rule reads them from step/3.
_lists_team_steps :- _has_team(alice), not _no_team_steps.
_each_cop_steps(From, To) :- step(alice, From, To), not blocked(alice, From, To), node(From), not _no_team_steps.
_each_cop_steps((Cop, Rest), Team) :-
    _lists_team_steps, _team(Size, (Cop, Rest), Cop), Size > 1,
    _each_cop_steps(Cop, To), _each_cop_steps(Rest, Others), _insert_cop(To, Others, Team).
step(alice, From, To) :- _lists_team_steps, place(alice, From), _each_cop_steps(From, To).

% A variant may give a step to the whole team. That step is a single leg, unless the cops can also get there
% one at a time. Such a step is always ignored, because where the steps above are listed it cannot be told from them.
_team_step(From, To) :-
    step(alice, From, To), not _each_cop_steps(From, To), not blocked(alice, From, To),
    _team_in_play(From), _team_in_play(To).
_piece_step(alice, From, To)         :- _team_step(From, To), not _splits_into_cop_steps(From, To).
_group_member(alice, Team, Team, ()) :- _piece_step(alice, From, Team), _team_in_play(Team).

% _splits_into_cop_steps(From, To) means the same as _each_cop_steps, but is computed only for those steps.
% It holds if the first cop can step to a vertex of To, and the remaining cops can reach the remaining vertices.
_split_candidate(From, To)     :- _team_step(From, To).
_split_candidate(Rest, Others) :- _first_cop_steps(From, To, Rest, Others).
_first_cop_steps((Cop, Rest), Team, Rest, Others) :-
    _split_candidate((Cop, Rest), Team), _team(Size, (Cop, Rest), Cop), Size > 1,
    _insert_cop(To, Others, Team), step(alice, Cop, To), not blocked(alice, Cop, To).
_splits_into_cop_steps(From, To) :-
    _split_candidate(From, To), node(From), step(alice, From, To), not blocked(alice, From, To).
_splits_into_cop_steps(From, To) :- _first_cop_steps(From, To, Rest, Others), _splits_into_cop_steps(Rest, Others).

% Ignoring such a step makes a difference only if a ban, a memory or a displacement applies to each cop's step.
_has_rules_for_each_step :- _depends_on_opponent(alice).
_has_rules_for_each_step :- _has_memory(alice).
warning("this has no effect, as the cops can take this step one at a time, under the rules for one cop",
        step(alice, From, To)) :-
    _has_rules_for_each_step, _team_step(From, To), _splits_into_cop_steps(From, To).

% A veto on the move of a whole team cannot be applied one leg at a time.
_needs_whole_moves :- blocked(alice, From, To), _team_in_play(From).
_needs_whole_moves :- banned(alice, Bob, From, To), _team_in_play(From).

% A vertex with a name such as (2,4) would be mistaken for the team on 2 and 4.
error("a vertex is named like a team of cops; rename it", node(Team)) :-
    _team(Size, Team, Lowest), Size > 1, node(Team).
