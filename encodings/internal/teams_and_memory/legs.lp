% Splits a move into "legs", each the step of one piece. Games with teams, memory or displaces/5 use this file.
% A team has about Degree^Pieces whole moves, but at any point within a move it has only about Degree legs.
%
% A "group" is the place of some pieces: one place, a sorted list of vertices, or () for no pieces.
% A "stage" is a term _side(Moved, Waiting, Memory): the group that has stepped in this move, the group that has not,
% and the player's memory. The player's states are the stages in which no piece has stepped yet.
% Two cops on 2 and 4, who have no memory, go to 3 and 1 in two legs:
%
%     _side((), (2,4), ())  ->  _side(3, 4, ())  ->  _side((), (1,3), ())
%
% Takes the hooks of board.lp, and what teams.lp, memory.lp and displacing.lp add. Derives:
%   _stage(Player, Stage)                        play can reach this stage
%   _leg(Player, Stage, Next, Step)              the Step (From, To) of one piece leads from Stage to Next
%   _pass(Player, State, Next)                   a pass would lead from State to Next
%   _depends_on_opponent(Player)                 the player's steps depend on the opponent's state, and so...
%   _step_outcome(Player, Step, Before, After)   ...are allowed only against a state Before, which becomes After
% and, in place of board.lp, _initial_state/3, _state/2 and _game_over/3.

#include "../hook_checks.lp".
#defined _has_team/1.  #defined _has_memory/1.  #defined _order_matters/1.
#defined _is_displacing/3.  #defined _needs_whole_moves/0.  #defined _reserves_empty_tuple/0.

% _group_member(Player, Group, Piece, Rest): Group consists of Piece and the group Rest.
% A single piece is a group of one, and teams.lp adds the larger groups.
_group_member(Player, Place, Place, ()) :- _has_compound_states, _place(Player, Place), not _has_team(Player).

% _next_piece(Player, Group, Piece, Rest): this piece may step next, and it is not the last.
% Any piece may if the order can matter. Otherwise teams.lp fixes one order.
_next_piece(Player, Group, Piece, Rest) :-
    _order_matters(Player), _group_member(Player, Group, Piece, Rest), Rest != ().

% A single piece steps between the player's places, and a piece in a team steps between vertices.
_piece_place(Player, Place)  :- _has_compound_states, _place(Player, Place), not _has_team(Player).
_piece_place(Player, Vertex) :- _has_team(Player), node(Vertex).
_piece_step(Player, From, To) :-
    _piece_place(Player, From), step(Player, From, To), not blocked(Player, From, To), _piece_place(Player, To).

% The empty memory () allows every step, and nothing changes it. memory.lp adds the other memories.
_initial_memory(Player, ())                  :- _has_compound_states, player(Player), not _has_memory(Player).
_memory_after_step(Player, (), From, To, ()) :- _piece_step(Player, From, To).
_memory_after_pass(Player, (), Place, ())    :- passes_when_stuck(Player), _piece_place(Player, Place).
_memory_after_tick(Player, (), ())           :- _has_compound_states, player(Player).

% --- The stages and legs that play can reach

% A player may begin on any place with the initial memory, and reaches every stage that legs lead to from there.
_initial_state(Player, Place, _side((), Place, Memory)) :- _initial_memory(Player, Memory), _place(Player, Place).
_stage(Player, State) :- _has_compound_states, _state(Player, State).
_stage(Player, Next)  :- _leg(Player, Stage, Next, Step).
_state(Player, _side((), Group, Memory)) :- _stage(Player, _side((), Group, Memory)).

% In a leg, a waiting piece steps and joins those that have moved.
_leg(Player, _side(Moved, Waiting, Memory), _side(More, Rest, Changed), (From, To)) :-
    _stage(Player, _side(Moved, Waiting, Memory)), _next_piece(Player, Waiting, From, Rest),
    _memory_after_step(Player, Memory, From, To, Changed), _group_member(Player, More, To, Moved).

% The last piece's leg also ends the move. The memory ticks, and all the pieces wait for the next move.
_leg(Player, _side(Moved, From, Memory), _side((), Group, Ticked), (From, To)) :-
    _stage(Player, _side(Moved, From, Memory)),
    _memory_after_step(Player, Memory, From, To, Changed), _group_member(Player, Group, To, Moved),
    _memory_after_tick(Player, Changed, Ticked).

% A pass changes the memory as a move would in which one piece steps in place.
_pass(Player, _side((), Group, Memory), _side((), Group, Ticked)) :-
    passes_when_stuck(Player), _stage(Player, _side((), Group, Memory)), _group_member(Player, Group, Piece, Rest),
    _memory_after_pass(Player, Memory, Piece, Changed), _memory_after_tick(Player, Changed, Ticked).
_stage(Player, Next) :- _pass(Player, State, Next).

% A player passes only if there is no whole move, which a single leg cannot tell.
_needs_whole_moves :- _has_compound_states, passes_when_stuck(Player).

% --- Endings

% The game ends as in board.lp, by the places of the two states.
_place_of_state(Player, _side((), Group, Memory), Group) :-
    _has_compound_states, _state(Player, _side((), Group, Memory)).
_game_over(alice, Bob, Alice) :-
    caught(BobsPlace, AlicesPlace), not spared(BobsPlace, AlicesPlace),
    _place_of_state(bob, Bob, BobsPlace), _place_of_state(alice, Alice, AlicesPlace).
_game_over(bob, Bob, Alice) :-
    escaped(BobsPlace, AlicesPlace), not _game_over(alice, Bob, Alice),
    _place_of_state(bob, Bob, BobsPlace), _place_of_state(alice, Alice, AlicesPlace).

% --- Steps that depend on the opponent

% _banned_step(Player, Step, There): the step is banned while the opponent's state is There.
% A ban on Bob that names one cop's vertex holds for every team with a cop there.
_depends_on_opponent(Player) :- _has_compound_states, banned(Player, Bob, Alice, To).
_banned_step(alice, (From, To), Bob) :- banned(alice, Place, From, To), _place_of_state(bob, Bob, Place).
_banned_step(bob, (From, To), Alice) :- banned(bob, From, Place, To), _place_of_state(alice, Alice, Place).
_banned_step(bob, (From, To), Alice) :-
    banned(bob, From, Cop, To), _group_member(alice, Team, Cop, Rest), _place_of_state(alice, Alice, Team).

% A step that is not banned leaves the opponent's state as it is, unless displacing.lp gives it another outcome.
_step_outcome(Player, (From, To), There, There) :-
    _depends_on_opponent(Player), _piece_step(Player, From, To), _opponent(Player, Other), _state(Other, There),
    not _banned_step(Player, (From, To), There), not _is_displacing(Player, (From, To), There).

% --- What chase is told

% These games are solved faster leg by leg, with routes/by_legs.lp or leg_moves.lp, unless a rule needs whole moves.
_use_legs :- _has_team(Player), not _needs_whole_moves.
_use_legs :- _depends_on_opponent(Player), not _needs_whole_moves.

% Where () stands for an empty group or for no value, a vertex of that name would be mistaken for it.
error("a vertex is named (), which these rules use for no piece or no value; rename it", node(())) :-
    node(()), _reserves_empty_tuple.
