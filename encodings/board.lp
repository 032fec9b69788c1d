% Fills in the defaults of the rules and applies their vetoes. Every game on a board uses this file.
%
% A "place" is where a player's pieces stand: a vertex, unless the rules list other places.
% A "state" is a place together with all that the player remembers. Usually it is just the place.
% A "position" is Bob's state, Alice's state and whose turn it is. An "opening" is a position where play begins.
% A "hook" is a predicate that rules may derive, such as step/3. docs/variants.md lists them.
%
% Takes a case (node/1, edge/2, start/2) and the hooks. Derives:
%   _place(Player, Place)                  the player can stand there
%   _state(Player, State)                  the player can be in that state
%   _initial_state(Player, Place, State)   the state of a player who begins on Place
%   _legal_move(Player, From, To)          a move between two states. It takes no account of banned/4
%   _game_over(Winner, Bob, Alice)         the game ends when the players are in these states
%   _opening_state(Player, State)          the player may begin in that state
%   _asked_position(Bob, Alice, Turn)      a position whose winner is needed
%
% Names that start with an underscore are private, so no predicate of a variant can clash with them.

#include "internal/nodes.lp".
#include "internal/players.lp".

#defined node/1.  #defined edge/2.  #defined start/2.
#defined step/3.  #defined blocked/3.  #defined banned/4.  #defined passes_when_stuck/1.
#defined caught/2.  #defined spared/2.  #defined escaped/2.
#defined place/2.  #defined piece/3.  #defined begins/3.
#defined _has_compound_states/0.  #defined _forbidden_opening/2.

% A player's places are the vertices, unless the rules list others.
_has_custom_places(Player) :- place(Player, Place).
_place(Player, Place)      :- place(Player, Place).
_place(Player, Vertex)     :- player(Player), node(Vertex), not _has_custom_places(Player).

% Each place is a state. The exception is a game with teams, memory or displaces/5, whose states are compound terms.
% The files in internal/teams_and_memory/ then derive the states and endings, and internal/whole_moves.lp the moves.
_initial_state(Player, Place, Place) :- _place(Player, Place), not _has_compound_states.
_state(Player, State)                :- _initial_state(Player, Place, State).

% A player can take each step between two places, unless it is blocked.
_legal_move(Player, From, To) :-
    step(Player, From, To), not blocked(Player, From, To),
    _state(Player, From), _state(Player, To).

% Where the rules say so, a player who has no such step stays in place.
_has_step(Player, From) :-
    passes_when_stuck(Player),
    step(Player, From, To), not blocked(Player, From, To), _state(Player, To).
_legal_move(Player, Place, Place) :-
    passes_when_stuck(Player), _state(Player, Place), not _has_step(Player, Place), not _has_compound_states.

% The game ends when Bob is caught or escapes. If both hold, he is caught.
_game_over(alice, Bob, Alice) :-
    caught(Bob, Alice), not spared(Bob, Alice), _state(bob, Bob), _state(alice, Alice).
_game_over(bob, Bob, Alice) :-
    escaped(Bob, Alice), not _game_over(alice, Bob, Alice), _state(bob, Bob), _state(alice, Alice).

% A start is either a place, or a term that begins/3 translates to a place.
_possible_start(Player, Start)     :- start(Player, Start).
_start_state(Player, Start, State) :- _possible_start(Player, Start), _initial_state(Player, Start, State).
_start_state(Player, Start, State) :-
    _possible_start(Player, Start), begins(Player, Start, Place), _initial_state(Player, Place, State).

% A player who has a start begins there. One who has none may begin on any place that openings.lp does not forbid.
_has_start(Player)    :- start(Player, Start).
_opening_state(Player, State) :- start(Player, Start), _start_state(Player, Start, State).
_opening_state(Player, State) :-
    _initial_state(Player, Place, State), not _has_start(Player), not _forbidden_opening(Player, State).

% The verdict needs the winner of every opening.
_asked_position(Bob, Alice, Turn) :- _opening_state(bob, Bob), _opening_state(alice, Alice), _first_player(Turn).
