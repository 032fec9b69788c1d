% Whether a team's stages can be listed at all, before teams.lp lists them.
% With Size cops, each moved or waiting on one of N vertices, there are C(2N + Size - 1, Size).

_vertex_count(N) :- valid_cops, cops > 1, N = #count { Vertex : node(Vertex) }.
_stage_count(0, 1) :- _vertex_count(N).
_stage_count(Size + 1, Count * (2 * N + Size) / (Size + 1)) :-
    _stage_count(Size, Count), _vertex_count(N), Size < cops,
    Count <= 2000000000 / (2 * N + Size).  % integers have 32 bits
_stage_limit(4000000).
_within_stage_limit :- _stage_count(cops, Count), _stage_limit(Limit), Count <= Limit.
_too_many_teams(cops, N, Limit) :- _vertex_count(N), _stage_limit(Limit), not _within_stage_limit.
_over_stage_limit :- _too_many_teams(Cops, Vertices, Limit).
error("there are too many ways to place these cops") :- _over_stage_limit.
