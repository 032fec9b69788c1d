% Mistakes in the hooks beyond step/3 and caught/2. Part of checks.lp.

#include "step_checks.lp".

_player_argument(Player, player(Player))                 :- player(Player).
_player_argument(Player, first(Player))                  :- first(Player).
_player_argument(Player, endless(Player))                :- endless(Player).
_player_argument(Player, passes_when_stuck(Player))      :- passes_when_stuck(Player).
_player_argument(Player, place(Player, Place))           :- place(Player, Place), not player(Player).
_player_argument(Player, blocked(Player, From, To))      :- blocked(Player, From, To), not player(Player).
_player_argument(Player, banned(Player, Bob, Alice, To)) :- banned(Player, Bob, Alice, To), not player(Player).
error("the first argument must be bob or alice", Atom) :-
    _player_argument(Player, Atom), Player != bob, Player != alice.

error("these contradict each other: only one player moves first", first(bob; alice)) :-
    first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

% Without a start a player may open on any place, even one that is meant for the middle of a game.
#defined _has_team/1.  #defined _forbidden_reply/2.  #defined _takes_vertex_starts/0.
_has_opening_rule(Player, Place) :- begins(Player, Start, Place).
_has_opening_rule(Player, Place) :- _forbidden_opening(Player, State), _initial_state(Player, Place, State).
_has_opening_rule(bob, Place)    :- _forbidden_reply(State, Alice), _initial_state(bob, Place, State).
_may_open_anywhere(Player) :-
    begins(Player, Start, Place), not _has_start(Player), not _has_team(Player), not _takes_vertex_starts.
error("without starts, a player could open on places that begins/3 does not reach; veto those with cannot_open/2",
      place(Player, Place)) :-
    _may_open_anywhere(Player), place(Player, Place), not node(Place), not _has_opening_rule(Player, Place).

% Vetoes and endings that miss the board, of which step_checks.lp warns.
_place_argument(bob, Bob, spared(Bob, Alice); alice, Alice, spared(Bob, Alice))   :- spared(Bob, Alice).
_place_argument(bob, Bob, escaped(Bob, Alice); alice, Alice, escaped(Bob, Alice)) :- escaped(Bob, Alice).
_place_argument(Player, (From; To), blocked(Player, From, To)) :- blocked(Player, From, To).
_names_missing_place(Atom) :- _place_argument(Player, Place, Atom), not _valid_place(Player, Place).
_names_missing_place(banned(Player, Bob, Alice, To)) :-
    banned(Player, Bob, Alice, To),
    (Whose, Place) = (bob, Bob; alice, Alice; Player, To), not _valid_place(Whose, Place).

% The driver numbers the facts of blocked/3. A rule may well veto nothing on some board, but a fact is meant for this one.
#defined _stated_veto/2.
_blocks_a_step(Number) :- _stated_veto(Number, blocked(Player, From, To)), step(Player, From, To).
warning("this has no effect, as there is no such step to veto", blocked(Player, From, To)) :-
    _stated_veto(Number, blocked(Player, From, To)), not _blocks_a_step(Number), player(Player), node(From), node(To).
