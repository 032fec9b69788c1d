% Refuses a team that has too many stages to list, before teams.lp tries to. legs.lp explains stages.
%
% Takes node/1 and the constant `cops`. If there are too many stages, it derives an error and:
%   _too_many_teams(Cops, Vertices, Limit)   the numbers for chase's message
%   _over_stage_limit                        which stops teams.lp

% Each of Size cops has moved or is waiting, on one of the vertices. So the number of stages is the binomial
% coefficient C(2 * Vertices + Size - 1, Size). It is computed one cop at a time, and stops before it overflows 32 bits.
_vertex_count(Vertices) :- valid_cops, cops > 1, Vertices = #count { Vertex : node(Vertex) }.
_stage_count(0, 1) :- _vertex_count(Vertices).
_stage_count(Size + 1, Count * (2 * Vertices + Size) / (Size + 1)) :-
    _stage_count(Size, Count), _vertex_count(Vertices), Size < cops,
    Count <= 2000000000 / (2 * Vertices + Size).

% There are too many stages if the count exceeds the limit, or if it stopped early.
_stage_limit(4000000).
_within_stage_limit :- _stage_count(cops, Count), _stage_limit(Limit), Count <= Limit.
_too_many_teams(cops, Vertices, Limit) :- _vertex_count(Vertices), _stage_limit(Limit), not _within_stage_limit.
_over_stage_limit :- _too_many_teams(Cops, Vertices, Limit).
error("there are too many ways to place these cops") :- _over_stage_limit.
