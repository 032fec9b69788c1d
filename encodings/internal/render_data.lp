% Shows what pictures and the HTML page need. It is grounded only for them, and nothing here can change a verdict.
%
% Takes the predicates of board.lp, and those of teams and memories if the game has any.

#defined _has_team/1.  #defined _stage/2.  #defined drawn_at/3.
#defined _memory_after_step/5.  #defined _memory_after_tick/3.  #defined _memory_obstructs/3.

#show node(Vertex) : node(Vertex).
#show edge(From, To) : edge(From, To).
#show drawn_at(Vertex, X, Y) : drawn_at(Vertex, X, Y).

% piece_step/4 gives each step of one cop with the team's memory before and after it.
% move_end/2 gives the memory before and after the end of the move.
_team_memory(Memory) :- _has_team(Player), _stage(Player, _side(Moved, Waiting, Memory)).
#show piece_step(Memory, From, To, Changed) :
    _team_memory(Memory), _memory_after_step(alice, Memory, From, To, Changed), node(From), node(To).
#show move_end(Changed, Ticked) :
    _team_memory(Memory), _memory_after_step(alice, Memory, From, To, Changed),
    _memory_after_tick(alice, Changed, Ticked).

% obstructed(Player, State, From, To): in that state, the player's memory forbids that step to the opponent.
#show obstructed(Player, _side((), Place, Memory), From, To) :
    _state(Player, _side((), Place, Memory)), _memory_obstructs(Player, Memory, (From, To)).

% exit_vertex(Vertex): Bob escapes on that vertex wherever Alice is, unless she catches him.
_sometimes_escapes_on(Vertex) :- escaped(Vertex, Alice), _place(alice, Alice), node(Vertex).
_sometimes_continues_on(Vertex) :-
    _sometimes_escapes_on(Vertex), _place(alice, Alice), not escaped(Vertex, Alice), not caught(Vertex, Alice).
#show exit_vertex(Vertex) : _sometimes_escapes_on(Vertex), not _sometimes_continues_on(Vertex).

% offered(Player, State): the page offers this start. It offers none on a vertex that the player can never enter.
_blocked_from_everywhere(Player, Vertex) :-
    blocked(Player, Vertex, Vertex), node(Vertex), blocked(Player, From, Vertex) : node(From).
_unenterable_place(Player, Vertex) :- _blocked_from_everywhere(Player, Vertex).
_unenterable_place(Player, Place)  :- _blocked_from_everywhere(Player, Vertex), piece(Place, Number, Vertex).
#show offered(Player, State) :
    _initial_state(Player, Place, State), not _unenterable_place(Player, Place), not _forbidden_opening(Player, State).
