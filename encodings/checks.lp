% Mistakes in the rules that show only on a board. Always used.
% error(Message, Atom) stops the run and warning(Message, Atom) does not; the driver adds the
% file and line of the rule that derived Atom. Variants have error/1 and warning/1.

#include "internal/game_checks.lp".

#defined error/1.  #defined warning/1.

% Vertices count too: where places are teams, a step between vertices is one member's step.
_exists(Player, Place)   :- _place(Player, Place).
_exists(Player, Vertex) :- _has_own_places(Player), node(Vertex).

_stray(Player, From, To) :- step(Player, From, To), not _exists(Player, From).
_stray(Player, From, To) :- step(Player, From, To), not _exists(Player, To).
_stray_edge(From, To)    :- _stray(Player, From, To), edge(From, To), player(Player).
error("an edge must join two vertices; derive node/1 for its ends", edge(From, To)) :- _stray_edge(From, To).
error("a step must join two places that exist, for bob or alice", step(Player, From, To)) :-
    _stray(Player, From, To), not _stray_edge(From, To).

_names(Player, player(Player))                 :- player(Player).
_names(Player, first(Player))                  :- first(Player).
_names(Player, endless(Player))                :- endless(Player).
_names(Player, passes_when_stuck(Player))      :- passes_when_stuck(Player).
_names(Player, place(Player, Place))           :- place(Player, Place), not player(Player).
_names(Player, blocked(Player, From, To))      :- blocked(Player, From, To), not player(Player).
_names(Player, banned(Player, Bob, Alice, To)) :- banned(Player, Bob, Alice, To), not player(Player).
error("the first argument must be bob or alice", Atom) :-
    _names(Player, Atom), Player != bob, Player != alice.

error("these contradict each other: only one player moves first", first(bob; alice)) :-
    first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

% Each start stands for one place. Only a player with no piece, at (), can go without.
error("this start is not a vertex, nor another place of the player's", start(Player, Start)) :-
    start(Player, Start), #false : _opens(Player, Place).
error("a start must stand for exactly one of the player's places", start(Player, Start)) :-
    start(Player, Start), _opens(Player, Place), _opens(Player, Other), Place < Other.
error("only one player has a start; give both or neither", start(Player, Start)) :-
    start(Player, Start), _rivals(Player, Other), not _has_start(Other), not place(Other, ()).

% Without a start a player may open on any place, even one that is meant for the middle of a game.
#defined _has_team/1.  #defined _vetoed/2.  #defined _takes_vertex_starts/0.
_is_meant(Player, Place) :- begins(Player, Start, Place).
_is_meant(Player, Place) :- _closed(Player, State), _fresh(Player, Place, State).
_is_meant(bob, Place)    :- _vetoed(State, Alice), _fresh(bob, Place, State).
_picks_freely(Player) :-
    begins(Player, Start, Place), not _has_start(Player), not _has_team(Player), not _takes_vertex_starts.
warning("without starts, a player may open on places that begins/3 does not reach; veto those with cannot_open/2",
        place(Player, Place)) :-
    _picks_freely(Player), place(Player, Place), not node(Place), not _is_meant(Player, Place).

% A veto or an ending that misses the board may be meant for larger boards, so it only warns.
_misses(caught(Bob, Alice))  :- caught(Bob, Alice), not _exists(bob, Bob).
_misses(caught(Bob, Alice))  :- caught(Bob, Alice), not _exists(alice, Alice).
_touches(bob, Bob, spared(Bob, Alice); alice, Alice, spared(Bob, Alice))   :- spared(Bob, Alice).
_touches(bob, Bob, escaped(Bob, Alice); alice, Alice, escaped(Bob, Alice)) :- escaped(Bob, Alice).
_touches(Player, (From; To), blocked(Player, From, To)) :- blocked(Player, From, To).
_misses(Atom) :- _touches(Player, Place, Atom), not _exists(Player, Place).
_misses(banned(Player, Bob, Alice, To)) :-
    banned(Player, Bob, Alice, To),
    (Whose, Place) = (bob, Bob; alice, Alice; Player, To), not _exists(Whose, Place).
warning("this has no effect, as it names a place that does not exist", Atom) :- _misses(Atom).

#show error/1.    #show error/2.
#show warning/1.  #show warning/2.
