% The rules with every default filled in and every veto applied. Always used.
% Names that start with an underscore are private, so no variant's helper can clash with them.

#include "internal/nodes.lp".
#include "internal/players.lp".

#defined node/1.  #defined edge/2.     #defined start/2.
#defined step/3.  #defined blocked/3.  #defined banned/4.
#defined caught/2.  #defined spared/2.  #defined escaped/2.
#defined passes_when_stuck/1.
#defined place/2.  #defined piece/3.    #defined begins/3.  #defined _has_compound_states/0.
#defined _forbidden_opening/2.

% A player's places are the vertices, unless the rules list others.
_has_custom_places(Player) :- place(Player, Place).
_place(Player, Place)   :- place(Player, Place).
_place(Player, Vertex)  :- player(Player), node(Vertex), not _has_custom_places(Player).

% A state is a place, with all that the player remembers there. _initial_state(Player, Place, State) gives
% that of a player who begins on Place. It is the place itself, unless the game is _has_compound_states of
% teams or memory; then internal/teams_and_memory/ takes over from here.
_initial_state(Player, Place, Place) :- _place(Player, Place), not _has_compound_states.
_state(Player, State)        :- _initial_state(Player, Place, State).

% A player can take each step between places that is not blocked.
_legal_move(Player, From, To) :-
    step(Player, From, To), not blocked(Player, From, To),
    _state(Player, From), _state(Player, To).

% Where the rules say so, a player who has no such step stays put.
_has_step(Player, From) :-
    passes_when_stuck(Player),
    step(Player, From, To), not blocked(Player, From, To), _state(Player, To).
_legal_move(Player, Place, Place) :-
    passes_when_stuck(Player), _state(Player, Place), not _has_step(Player, Place), not _has_compound_states.

% _game_over(Winner, Bob, Alice): the game ends with the pieces there. Capture outranks escape.
_game_over(alice, Bob, Alice) :-
    caught(Bob, Alice), not spared(Bob, Alice), _state(bob, Bob), _state(alice, Alice).
_game_over(bob, Bob, Alice) :-
    escaped(Bob, Alice), not _game_over(alice, Bob, Alice), _state(bob, Bob), _state(alice, Alice).

% A start names a place, or stands for one.
_possible_start(Player, Start)        :- start(Player, Start).
_start_state(Player, Start, State) :- _possible_start(Player, Start), _initial_state(Player, Start, State).
_start_state(Player, Start, State) :- _possible_start(Player, Start), begins(Player, Start, Place), _initial_state(Player, Place, State).

% A player opens on their start or, without one, on any place that is not closed. These are the positions to value.
_has_start(Player)    :- start(Player, Start).
_opens(Player, State) :- start(Player, Start), _start_state(Player, Start, State).
_opens(Player, State) :- _initial_state(Player, Place, State), not _has_start(Player), not _forbidden_opening(Player, State).
_asked(Bob, Alice, Turn) :- _opens(bob, Bob), _opens(alice, Alice), _first(Turn).
