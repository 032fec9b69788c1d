% Finds mistakes in the hooks other than step/3 and caught/2. A hook is a predicate that rules may derive.
%
% Takes the hooks and the predicates of board.lp. Derives error/2 and warning/2, which checks.lp explains.
% Other files add to one of its checks by deriving:
%   _player_argument(Term, Atom)   Term stands where Atom must name a player

#include "step_checks.lp".

% The first argument of these hooks must be a player.
_player_argument(Player, player(Player))                 :- player(Player).
_player_argument(Player, first(Player))                  :- first(Player).
_player_argument(Player, endless(Player))                :- endless(Player).
_player_argument(Player, passes_when_stuck(Player))      :- passes_when_stuck(Player).
_player_argument(Player, place(Player, Place))           :- place(Player, Place), not player(Player).
_player_argument(Player, blocked(Player, From, To))      :- blocked(Player, From, To), not player(Player).
_player_argument(Player, banned(Player, Bob, Alice, To)) :- banned(Player, Bob, Alice, To), not player(Player).
error("the first argument must be bob or alice", Atom) :-
    _player_argument(Player, Atom), Player != bob, Player != alice.

% first/1 and endless/1 may each hold for only one player.
error("these contradict each other: only one player moves first", first(bob; alice)) :-
    first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

% A player without a start may begin on any place, even one that is meant for the middle of a game.
% So if the rules use begins/3, each place that is not a vertex needs a rule that allows or forbids beginning there.
#defined _has_team/1.  #defined _forbidden_reply/2.  #defined _takes_vertex_starts/0.
_has_opening_rule(Player, Place) :- begins(Player, Start, Place).
_has_opening_rule(Player, Place) :- _forbidden_opening(Player, State), _initial_state(Player, Place, State).
_has_opening_rule(bob, Place)    :- _forbidden_reply(State, Alice), _initial_state(bob, Place, State).
_may_open_anywhere(Player) :-
    begins(Player, Start, Place), not _has_start(Player), not _has_team(Player), not _takes_vertex_starts.
error("without starts, a player could open on places that begins/3 does not reach; veto those with cannot_open/2",
      place(Player, Place)) :-
    _may_open_anywhere(Player), place(Player, Place), not node(Place), not _has_opening_rule(Player, Place).

% _place_argument(Player, Term, Atom): Term stands where Atom must name one of that player's places.
% step_checks.lp warns of each atom that names a place that does not exist.
_place_argument(bob, Bob, spared(Bob, Alice); alice, Alice, spared(Bob, Alice))   :- spared(Bob, Alice).
_place_argument(bob, Bob, escaped(Bob, Alice); alice, Alice, escaped(Bob, Alice)) :- escaped(Bob, Alice).
_place_argument(Player, (From; To), blocked(Player, From, To)) :- blocked(Player, From, To).
_names_missing_place(Atom) :- _place_argument(Player, Place, Atom), not _valid_place(Player, Place).
_names_missing_place(banned(Player, Bob, Alice, To)) :-
    banned(Player, Bob, Alice, To),
    (Whose, Place) = (bob, Bob; alice, Alice; Player, To), not _valid_place(Whose, Place).

% A rule may well block nothing on some board, but a fact of blocked/3 is meant for this board, so it should.
% chase states _stated_veto(Number, Atom) for each such fact.
#defined _stated_veto/2.
_blocks_a_step(Number) :- _stated_veto(Number, blocked(Player, From, To)), step(Player, From, To).
warning("this has no effect, as there is no such step to veto", blocked(Player, From, To)) :-
    _stated_veto(Number, blocked(Player, From, To)), not _blocks_a_step(Number), player(Player), node(From), node(To).
