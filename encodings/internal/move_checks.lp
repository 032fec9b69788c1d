% Mistakes in a game by moves that show only on a board or in play.
%
% Takes     the game's predicates, and _reads_start(Player) if its rules read that player's start
% Derives   error(Message, Atom), where Atom is the one at fault. The driver reports the line that derives it.
%
% No rule of a game reads error/2 and this file has no constraint, so it changes no move and no winner.

#defined node/1.  #defined edge/2.  #defined start/2.  #defined stands/2.  #defined marked/2.
#defined _reads_start/1.

error("these contradict each other: a position is won by one player", wins(bob; alice)) :- wins(bob), wins(alice).
error("these contradict each other: only one player moves first", first(bob; alice)) :- first(bob), first(alice).
error("these contradict each other: endless play counts for one player", endless(bob; alice)) :-
    endless(bob), endless(alice).

% _player_argument(Term, Atom): Term stands where Atom must name a player.
_player_argument(Player, player(Player))         :- player(Player).
_player_argument(Player, first(Player))          :- first(Player).
_player_argument(Player, endless(Player))        :- endless(Player).
_player_argument(Player, wins(Player))           :- wins(Player).
_player_argument(Player, stands(Player, Vertex)) :- stands(Player, Vertex).
error("the first argument must be bob or alice", Atom) :- _player_argument(Term, Atom), Term != bob, Term != alice.

error("this must name a vertex", stands(Player, Vertex)) :- stands(Player, Vertex), not node(Vertex).
error("this must name a vertex", marked(Vertex, Label))  :- marked(Vertex, Label), not node(Vertex).

% Players start on vertices, so a piece must neither begin nor arrive anywhere else.
error("this start is not a vertex", start(Player, Start)) :-
    _reads_start(Player), start(Player, Start), not node(Start).
error("both ends must be vertices; derive node/1 for a new one", edge(From, To)) :-
    _reads_start(Player), edge(From, To), not node(From; To).
