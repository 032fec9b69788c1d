% A move as legs, one for each piece. Used for games that are _has_compound_states: of teams, memory or displacing.
%
% A team has about Degree^Pieces moves, but a half-moved team has only Degree legs. A side's stage is
% _side(Moved, Waiting, Memory), and its states are the stages where nothing has moved yet.
% Two cops on 2 and 4 go to 3 and 1 by way of
%
%     _side((), (2,4), ())  ->  _side(3, 4, ())  ->  _side((), (1,3), ())

#include "../hook_checks.lp".
#defined _has_team/1.  #defined _has_memory/1.  #defined _order_matters/1.
#defined _is_displacing/3.    #defined _needs_whole_moves/0.  #defined _reserves_empty_tuple/0.

% _group_member(Player, Group, Piece, Rest) takes a group apart, or puts it together. A lone piece is a group of one.
_group_member(Player, Place, Place, ()) :- _has_compound_states, _place(Player, Place), not _has_team(Player).
_next_piece(Player, Group, Piece, Rest) :- _order_matters(Player), _group_member(Player, Group, Piece, Rest), Rest != ().

% The steps of one piece.
_piece_place(Player, Place)  :- _has_compound_states, _place(Player, Place), not _has_team(Player).
_piece_place(Player, Vertex) :- _has_team(Player), node(Vertex).
_piece_step(Player, From, To) :-
    _piece_place(Player, From), step(Player, From, To), not blocked(Player, From, To), _piece_place(Player, To).

% The empty memory, which nothing changes. memory.lp adds the others.
_initial_memory(Player, ())          :- _has_compound_states, player(Player), not _has_memory(Player).
_memory_after_step(Player, (), From, To, ()) :- _piece_step(Player, From, To).
_memory_after_pass(Player, (), Place, ())       :- passes_when_stuck(Player), _piece_place(Player, Place).
_memory_after_tick(Player, (), ())            :- _has_compound_states, player(Player).

% --- The legs that play can reach
_initial_state(Player, Place, _side((), Place, Memory)) :- _initial_memory(Player, Memory), _place(Player, Place).
_stage(Player, State) :- _has_compound_states, _state(Player, State).
_stage(Player, Next)  :- _leg(Player, Stage, Next, Step).
_state(Player, _side((), Group, Memory)) :- _stage(Player, _side((), Group, Memory)).

% A piece steps and joins those that have moved...
_leg(Player, _side(Moved, Waiting, Memory), _side(More, Rest, Changed), (From, To)) :-
    _stage(Player, _side(Moved, Waiting, Memory)), _next_piece(Player, Waiting, From, Rest),
    _memory_after_step(Player, Memory, From, To, Changed), _group_member(Player, More, To, Moved).

% ...and the last one ends the move.
_leg(Player, _side(Moved, From, Memory), _side((), Group, Ticked), (From, To)) :-
    _stage(Player, _side(Moved, From, Memory)),
    _memory_after_step(Player, Memory, From, To, Changed), _group_member(Player, Group, To, Moved),
    _memory_after_tick(Player, Changed, Ticked).

% To the memory, a pass is a move in which one piece steps in place.
_pass(Player, _side((), Group, Memory), _side((), Group, Ticked)) :-
    passes_when_stuck(Player), _stage(Player, _side((), Group, Memory)), _group_member(Player, Group, Piece, Rest),
    _memory_after_pass(Player, Memory, Piece, Changed), _memory_after_tick(Player, Changed, Ticked).
_stage(Player, Next) :- _pass(Player, State, Next).
_needs_whole_moves   :- _has_compound_states, passes_when_stuck(Player).

% --- Endings
_place_of_state(Player, _side((), Group, Memory), Group) :- _has_compound_states, _state(Player, _side((), Group, Memory)).
_game_over(alice, Bob, Alice) :- caught(B, A), not spared(B, A), _place_of_state(bob, Bob, B), _place_of_state(alice, Alice, A).
_game_over(bob, Bob, Alice)   :- escaped(B, A), not _game_over(alice, Bob, Alice), _place_of_state(bob, Bob, B), _place_of_state(alice, Alice, A).

% --- Steps that depend on the other side
% A ban on Bob that names one cop's vertex holds for her whole team.
_depends_on_opponent(Player) :- _has_compound_states, banned(Player, Bob, Alice, To).
_banned_step(alice, (From, To), Bob) :- banned(alice, B, From, To), _place_of_state(bob, Bob, B).
_banned_step(bob, (From, To), Alice) :- banned(bob, From, A, To), _place_of_state(alice, Alice, A).
_banned_step(bob, (From, To), Alice) :- banned(bob, From, Cop, To), _group_member(alice, A, Cop, Rest), _place_of_state(alice, Alice, A).

% _step_outcome(Player, Step, There, After): the step is allowed with the other side on There, and leaves it on After.
_step_outcome(Player, (From, To), There, There) :-
    _depends_on_opponent(Player), _piece_step(Player, From, To), _rivals(Player, Other), _state(Other, There),
    not _banned_step(Player, (From, To), There), not _is_displacing(Player, (From, To), There).

% These gain from the routes that go by legs.
_use_legs :- _has_team(Player), not _needs_whole_moves.
_use_legs :- _depends_on_opponent(Player), not _needs_whole_moves.

error("a vertex is named (), which these rules use for no piece or no value; rename it", node(())) :-
    node(()), _reserves_empty_tuple.
