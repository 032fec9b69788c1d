% Shows what chase's Python code reads beyond verdict/1 and winner/1. Nothing here can change a verdict.
%
% Takes _output_requested(Output), which driver.lp explains, and the predicates of board.lp and of the encoding that solved
% the case. Each section below shows the atoms of a few outputs, and only if they are requested.

#defined _wins/4.  #defined _verdict_is_no/2.
#defined move/2.  #defined won/1.  #defined lost/1.  #defined _forbidden_reply/2.

% --- Openings

% These say where each player may begin, which pairs are forbidden, and how each pair turns out.
#show opens(Player, State) : _output_requested("openings"), _opening_state(Player, State).
#show vetoed(Bob, Alice) : _output_requested("openings"), _forbidden_reply(Bob, Alice).
#show no(Bob, Alice) : _output_requested("openings"), _verdict_is_no(Bob, Alice).
#show opening_winner(Bob, Alice, Winner) :
    _output_requested("opening winners"), _first_player(Turn), _asked_position(Bob, Alice, Turn), _wins(Winner, Bob, Alice, Turn).

% start_state(Player, Start, State): a start on that vertex puts the player in that state.
#show start_state(Player, Start, State) :
    _output_requested("vertex starts"), _start_state(Player, Start, State), not _forbidden_opening(Player, State).

% --- States

% A state is described if other output can mention it.
_shown_state(Player, State) :- _output_requested("openings"), _opening_state(Player, State).
_shown_state(Player, State) :- _output_requested("arena"), not _omits_unreachable_states, _state(Player, State).
_shown_state(bob, Bob; alice, Alice) :- _omits_unreachable_states, _shown_position(Bob, Alice, Turn).

% Which memories are worth showing depends on all the states, so a game with memory keeps them all.
_omits_unreachable_states :- _output_requested("moves"), _output_requested("reachable only"), not _has_compound_states.

% state(Player, State, Place, Memory) gives the parts of a state. A memory is a list (Name, Value, Rest), ending in ().
#show state(Player, State, State, ()) : _shown_state(Player, State), not _has_compound_states.
#show state(Player, _side((), Place, Memory), Place, Memory) :
    _shown_state(Player, _side((), Place, Memory)), _has_compound_states.
#show piece(Place, Number, Vertex) : _output_requested("openings"), piece(Place, Number, Vertex).

% The place () usually means that the player has no piece. on_a_vertex/1 says that here it is a vertex of that name.
#show on_a_vertex(Player) : _output_requested("openings"), player(Player), node(()), not _has_custom_places(Player).

% --- The arena, which is the graph of all positions and moves

#show first(Player) : _output_requested("arena"), _first_player(Player).
#show endless(Player) : _output_requested("arena"), _endless_counts_for(Player).

% Where neither player's moves depend on the other player, each player's own moves describe the arena.
#show step(Player, From, To) : _output_requested("steps"), _legal_move(Player, From, To).
#show over(Winner, Bob, Alice, Turn) : _output_requested("steps"), _game_over(Winner, Bob, Alice), player(Turn).
#show wins(Winner, Bob, Alice, Turn) : _output_requested("steps"), _output_requested("values"), _wins(Winner, Bob, Alice, Turn).

% Otherwise its positions and moves are listed: all of them, or those that play can reach from an opening.
_shown_position(Bob, Alice, Turn) :- _output_requested("moves"), not _output_requested("reachable only"), position(at(Bob, Alice, Turn)).
_shown_position(Bob, Alice, Turn) :- _output_requested("moves"), _output_requested("reachable only"), _asked_position(Bob, Alice, Turn).
_shown_position(NextBob, NextAlice, Other) :-
    _output_requested("reachable only"), _shown_position(Bob, Alice, Turn),
    move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Other)).
#show move(Bob, Alice, Turn, NextBob, NextAlice) :
    _shown_position(Bob, Alice, Turn), move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Other)).
#show over(Winner, Bob, Alice, Turn) : _game_over(Winner, Bob, Alice), _shown_position(Bob, Alice, Turn).

% Each listed position is shown once: with its winner if it has one, and otherwise alone.
#show wins(Turn, Bob, Alice, Turn) : _shown_position(Bob, Alice, Turn), won(at(Bob, Alice, Turn)).
#show wins(Other, Bob, Alice, Turn) :
    _shown_position(Bob, Alice, Turn), lost(at(Bob, Alice, Turn)), _opponent(Turn, Other).
#show position(Bob, Alice, Turn) :
    _shown_position(Bob, Alice, Turn), not won(at(Bob, Alice, Turn)), not lost(at(Bob, Alice, Turn)).
