% What the driver asks for beyond the verdict, and reads back. It grounds only the parts that a
% command needs, since reading atoms is slow. Stock clingo has no use for this file.

#program ask_every_position.
_asked(Bob, Alice, Turn) :- _place(bob, Bob), _place(alice, Alice), player(Turn).

#program ask_vertex_starts.
_named(Player, Vertex) :- player(Player), node(Vertex).

% Cases that share a graph are solved together, as _listed(Number, BobsStart, AlicesStart).
#program ask_listed_starts.
#defined _listed/3.
_named(bob, BobsStart; alice, AlicesStart) :- _listed(Number, BobsStart, AlicesStart).
_listing(Number, Bob, Alice) :-
    _listed(Number, BobsStart, AlicesStart), _means(bob, BobsStart, Bob), _means(alice, AlicesStart, Alice).
_asked(Bob, Alice, Turn) :- _listing(Number, Bob, Alice), _first(Turn).

#program show_listed_starts.
#show _listed_once(Number) :
    _listed(Number, BobsStart, AlicesStart), #count { Bob, Alice : _listing(Number, Bob, Alice) } = 1.
#show _listed_no(Number) : _listing(Number, Bob, Alice), _no(Bob, Alice).
#show _listed_winner(Number, Winner) : _listing(Number, Bob, Alice), _first(Turn), _wins(Winner, Bob, Alice, Turn).

#program show_route.
#defined _by_legs/0.
#show _composed/0.  #show _by_legs/0.

% Where the rules read start/2, each opening is solved alone, and verdict.lp then picks among them.
#program picking.
#defined _endless/1.  #defined _asked/3.  #defined _rivals/2.
_first(bob).
_opens(bob, Bob; alice, Alice) :- _solved(Bob, Alice, Verdict, Winner).
_no(Bob, Alice)                :- _solved(Bob, Alice, "No", Winner).
_wins(Winner, Bob, Alice, bob) :- _solved(Bob, Alice, Verdict, Winner).

#program show_openings.
#show _opens/2.  #show piece/3.

#program show_places.
#show _place/2.  #show _first/1.  #show _endless/1.

#program show_no.
#show _no/2.

#program show_wins.
#show _wins/4.

#program show_opening_wins.
#show _opening_win(Winner, Bob, Alice) : _first(Turn), _asked(Bob, Alice, Turn), _wins(Winner, Bob, Alice, Turn).

#program show_steps.
#show _can/3.  #show _over/3.

#program show_moves.
#show _over/3.
#show _position(Bob, Alice, Turn) : position(at(Bob, Alice, Turn)).
#show _move(Bob, Alice, Turn, NextBob, NextAlice) : move(at(Bob, Alice, Turn), at(NextBob, NextAlice, Other)).

#program show_vertex_starts.
#show _means/3.

#program show_board.
#show node/1.  #show edge/2.
% Pictures mark the vertices where Bob escapes wherever Alice is, short of catching him.
_escapes_on(Vertex) :- escaped(Vertex, Alice), _spot(alice, Alice), node(Vertex).
_plays_on(Vertex) :-
    _escapes_on(Vertex), _spot(alice, Alice), not escaped(Vertex, Alice), not caught(Vertex, Alice).
#show _way_out(Vertex) : _escapes_on(Vertex), not _plays_on(Vertex).
% The page offers no start on a vertex that a player is kept out of from all sides, like the cat's hole.
_kept_out(Player, Vertex) :- player(Player), node(Vertex), blocked(Player, From, Vertex) : node(From).
_off_limits(Player, Vertex) :- _kept_out(Player, Vertex).
_off_limits(Player, Spot)   :- _kept_out(Player, Vertex), piece(Spot, Number, Vertex).
#show _offered(Player, Place) : _fresh(Player, Spot, Place), not _off_limits(Player, Spot).
#defined _has_team/1.  #defined _stride/3.
#show _piece_step(From, To) : _has_team(Player), _stride(Player, From, To), node(From), node(To).
