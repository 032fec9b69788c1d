% Mistakes in the hooks beyond step/3 and caught/2. Part of checks.lp.

#include "step_checks.lp".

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

% Without a start a player may open on any place, even one that is meant for the middle of a game.
#defined _has_team/1.  #defined _vetoed/2.  #defined _takes_vertex_starts/0.
_is_meant(Player, Place) :- begins(Player, Start, Place).
_is_meant(Player, Place) :- _closed(Player, State), _fresh(Player, Place, State).
_is_meant(bob, Place)    :- _vetoed(State, Alice), _fresh(bob, Place, State).
_picks_freely(Player) :-
    begins(Player, Start, Place), not _has_start(Player), not _has_team(Player), not _takes_vertex_starts.
error("without starts, a player could open on places that begins/3 does not reach; veto those with cannot_open/2",
      place(Player, Place)) :-
    _picks_freely(Player), place(Player, Place), not node(Place), not _is_meant(Player, Place).

% Vetoes and endings that miss the board, of which step_checks.lp warns.
_touches(bob, Bob, spared(Bob, Alice); alice, Alice, spared(Bob, Alice))   :- spared(Bob, Alice).
_touches(bob, Bob, escaped(Bob, Alice); alice, Alice, escaped(Bob, Alice)) :- escaped(Bob, Alice).
_touches(Player, (From; To), blocked(Player, From, To)) :- blocked(Player, From, To).
_misses(Atom) :- _touches(Player, Place, Atom), not _exists(Player, Place).
_misses(banned(Player, Bob, Alice, To)) :-
    banned(Player, Bob, Alice, To),
    (Whose, Place) = (bob, Bob; alice, Alice; Player, To), not _exists(Whose, Place).

% The driver numbers the facts of blocked/3. A rule may well veto nothing on some board, but a fact is meant for this one.
#defined _stated/2.
_hits(Number) :- _stated(Number, blocked(Player, From, To)), step(Player, From, To).
warning("this has no effect, as there is no such step to veto", blocked(Player, From, To)) :-
    _stated(Number, blocked(Player, From, To)), not _hits(Number), player(Player), node(From), node(To).
