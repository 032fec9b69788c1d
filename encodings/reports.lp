% What the driver asks for beyond the verdict, and reads back. It grounds only the parts that a
% command needs, since reading atoms is slow. Stock clingo has no use for this file.

#program ask_every_position.
_asked(Bob, Alice, Turn) :- _place(bob, Bob), _place(alice, Alice), player(Turn).

% Cases that share a graph are solved together, as _listed(Number, BobsStart, AlicesStart).
#program ask_listed_starts.
_listing(Number, Bob, Alice) :-
    _listed(Number, BobsStart, AlicesStart), _means(bob, BobsStart, Bob), _means(alice, AlicesStart, Alice).
_asked(Bob, Alice, Turn) :- _listing(Number, Bob, Alice), _first(Turn).

#program show_listed_starts.
#show _listed_once(Number) :
    _listed(Number, BobsStart, AlicesStart), #count { Bob, Alice : _listing(Number, Bob, Alice) } = 1.
#show _listed_no(Number) : _listing(Number, Bob, Alice), _no(Bob, Alice).
#show _listed_winner(Number, Winner) : _listing(Number, Bob, Alice), _first(Turn), _wins(Winner, Bob, Alice, Turn).

#program show_places.
#show _place/2.  #show piece/3.  #show _opens/2.  #show _first/1.  #show _endless/1.

#program show_no.
#show _no/2.

#program show_wins.
#show _wins/4.

#program show_steps.
#show _can/3.  #show _over/3.

#program show_moves.
#show _over/3.
#show _position(Bob, Alice, Turn) : position(at(Bob, Alice, Turn)).
#show _move(Bob, Alice, Turn, NextBob, NextAlice) : move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Other)).

#program show_board.
#show node/1.  #show edge/2.
#show _starts_on(Player, Vertex, Place) : _means(Player, Vertex, Place), node(Vertex).
% Pictures mark the vertices where Bob escapes wherever Alice is, short of catching him.
_escapes_on(Vertex) :- _over(bob, Vertex, Alice).
_plays_on(Vertex) :-
    _escapes_on(Vertex), _place(alice, Alice), not _over(bob, Vertex, Alice), not _over(alice, Vertex, Alice).
#show _way_out(Vertex) : _escapes_on(Vertex), not _plays_on(Vertex).
