% A move as legs, one for each piece. Used for games that are _composed: of teams, memory or displacing.
%
% A team has about Degree^Pieces moves, but a half-moved team has only Degree legs. A side's stage is
% _side(Moved, Waiting, Memory), and its states are the stages where nothing has moved yet.
% Two cops on 2 and 4 go to 3 and 1 by way of
%
%     _side((), (2,4), ())  ->  _side(3, 4, ())  ->  _side((), (1,3), ())

#include "../hook_checks.lp".
#defined _has_team/1.  #defined _has_memory/1.  #defined _order_matters/1.
#defined _is_displacing/3.    #defined _needs_whole_moves/0.  #defined _means_none/0.

% _member(Player, Group, Piece, Rest) takes a group apart, or puts it together. A lone piece is a group of one.
_member(Player, Place, Place, ()) :- _composed, _place(Player, Place), not _has_team(Player).
_goes_next(Player, Group, Piece, Rest) :- _order_matters(Player), _member(Player, Group, Piece, Rest), Rest != ().

% The steps of one piece.
_piece_on(Player, Place)  :- _composed, _place(Player, Place), not _has_team(Player).
_piece_on(Player, Vertex) :- _has_team(Player), node(Vertex).
_piece_step(Player, From, To) :-
    _piece_on(Player, From), step(Player, From, To), not blocked(Player, From, To), _piece_on(Player, To).

% The empty memory, which nothing changes. memory.lp adds the others.
_first_memory(Player, ())          :- _composed, player(Player), not _has_memory(Player).
_carries(Player, (), From, To, ()) :- _piece_step(Player, From, To).
_rests(Player, (), Place, ())       :- passes_when_stuck(Player), _piece_on(Player, Place).
_ticked(Player, (), ())            :- _composed, player(Player).

% --- The legs that play can reach
_fresh(Player, Place, _side((), Place, Memory)) :- _first_memory(Player, Memory), _place(Player, Place).
_stage(Player, State) :- _composed, _state(Player, State).
_stage(Player, Next)  :- _leg(Player, Stage, Next, Step).
_state(Player, _side((), Group, Memory)) :- _stage(Player, _side((), Group, Memory)).

% A piece steps and joins those that have moved...
_leg(Player, _side(Moved, Waiting, Memory), _side(More, Rest, Changed), (From, To)) :-
    _stage(Player, _side(Moved, Waiting, Memory)), _goes_next(Player, Waiting, From, Rest),
    _carries(Player, Memory, From, To, Changed), _member(Player, More, To, Moved).

% ...and the last one ends the move.
_leg(Player, _side(Moved, From, Memory), _side((), Group, Ticked), (From, To)) :-
    _stage(Player, _side(Moved, From, Memory)),
    _carries(Player, Memory, From, To, Changed), _member(Player, Group, To, Moved),
    _ticked(Player, Changed, Ticked).

% To the memory, a pass is a move in which one piece steps in place.
_pass(Player, _side((), Group, Memory), _side((), Group, Ticked)) :-
    passes_when_stuck(Player), _stage(Player, _side((), Group, Memory)), _member(Player, Group, Piece, Rest),
    _rests(Player, Memory, Piece, Changed), _ticked(Player, Changed, Ticked).
_stage(Player, Next) :- _pass(Player, State, Next).
_needs_whole_moves   :- _composed, passes_when_stuck(Player).

% --- Endings
_at(Player, _side((), Group, Memory), Group) :- _composed, _state(Player, _side((), Group, Memory)).
_over(alice, Bob, Alice) :- caught(B, A), not spared(B, A), _at(bob, Bob, B), _at(alice, Alice, A).
_over(bob, Bob, Alice)   :- escaped(B, A), not _over(alice, Bob, Alice), _at(bob, Bob, B), _at(alice, Alice, A).

% --- Steps that depend on the other side
% A ban on Bob that names one cop's vertex holds for her whole team.
_interacts(Player) :- _composed, banned(Player, Bob, Alice, To).
_banned(alice, (From, To), Bob) :- banned(alice, B, From, To), _at(bob, Bob, B).
_banned(bob, (From, To), Alice) :- banned(bob, From, A, To), _at(alice, Alice, A).
_banned(bob, (From, To), Alice) :- banned(bob, From, Cop, To), _member(alice, A, Cop, Rest), _at(alice, Alice, A).

% _meets(Player, Step, There, After): the step is allowed with the other side on There, and leaves it on After.
_meets(Player, (From, To), There, There) :-
    _interacts(Player), _piece_step(Player, From, To), _rivals(Player, Other), _state(Other, There),
    not _banned(Player, (From, To), There), not _is_displacing(Player, (From, To), There).

% These gain from the routes that go by legs.
_by_legs :- _has_team(Player), not _needs_whole_moves.
_by_legs :- _interacts(Player), not _needs_whole_moves.

error("a vertex is named (), which these rules use for no piece or no value; rename it", node(())) :-
    node(()), _means_none.
