% Tells chase's Python code, "the driver", what it needs to know to choose an encoding that solves the case.
% The driver grounds this file together with the rules. clingo alone has no use for it.
%
% Takes _output_requested(Output) for each kind of output that the driver requests. chase/solving/protocol.py lists the outputs.
% Reading atoms from clingo is slow, so this file and report.lp show only what is requested. This one shows:
%   property(Name)                          a property of the game that affects the choice
%   too_many_teams(Cops, Vertices, Limit)   the case is too large, as teams_and_memory/team_sizes.lp has found
%   state_count(Player, Count)              the number of the player's states
%   position_count(Count)                   the number of positions, if the rules state position/1 themselves

#include "../board.lp".
#include "step_checks.lp".

#defined _output_requested/1.  #defined _use_legs/0.  #defined _too_many_teams/3.
#defined _illegal_start/1.  #defined position/1.

% Work that no requested output needs is switched off.
_only_verdict  :- not _output_requested("winner").
_no_team_steps :- not _output_requested("team steps").

% Some outputs need more than the openings: the winner of every position, or the state for a start on every vertex.
_asked_position(Bob, Alice, Turn) :- _output_requested("values"), _output_requested("steps"), _state(bob, Bob), _state(alice, Alice), player(Turn).
_takes_vertex_starts            :- _output_requested("vertex starts").
_possible_start(Player, Vertex) :- _takes_vertex_starts, player(Player), node(Vertex).

#show property("compound states") : _has_compound_states.
#show property("by legs") : _use_legs.
#show property("illegal start") : _illegal_start(Player).
#show too_many_teams(Cops, Vertices, Limit) : _too_many_teams(Cops, Vertices, Limit).
#show state_count(Player, Count) : _output_requested("size"), player(Player), Count = #count { State : _state(Player, State) }.
#show position_count(Count) : _output_requested("size"), Count = #count { Position : position(Position) }.
