% What the driver grounds with the rules, before it picks a route. Stock clingo has no use for this file.
% chase/solving/protocol.py is the other end of it, and of report.lp. It states _want(Topic) for each
% topic that it requests. Reading atoms is slow, so only those topics are shown.

#include "../board.lp".
#include "step_checks.lp".

#defined _want/1.  #defined _use_legs/0.  #defined _too_many_teams/3.
#defined _illegal_start/1.  #defined position/1.

_only_verdict  :- not _want("winner").
_no_team_steps :- not _want("team steps").
_asked(Bob, Alice, Turn) :- _want("values"), _want("steps"), _state(bob, Bob), _state(alice, Alice), player(Turn).
_takes_vertex_starts   :- _want("vertex starts").
_possible_start(Player, Vertex) :- _takes_vertex_starts, player(Player), node(Vertex).

% What the driver needs to know before it picks a route.
#show shape("composed") : _has_compound_states.
#show shape("by legs") : _use_legs.
#show shape("illegal start") : _illegal_start(Player).
#show too_many_teams(Cops, Vertices, Limit) : _too_many_teams(Cops, Vertices, Limit).
#show states(Player, Count) : _want("size"), player(Player), Count = #count { State : _state(Player, State) }.
#show listed(Count) : _want("size"), Count = #count { Position : position(Position) }.
