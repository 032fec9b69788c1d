% The rules with every default filled in and every veto applied. Always used.
% Names that start with an underscore are private, so no variant's helper can clash with them.

#include "internal/nodes.lp".

#defined node/1.  #defined edge/2.     #defined start/2.
#defined step/3.  #defined blocked/3.  #defined banned/4.
#defined caught/2.  #defined spared/2.  #defined escaped/2.
#defined first/1.  #defined endless/1.  #defined passes_when_stuck/1.
#defined place/2.  #defined piece/3.    #defined begins/3.  #defined _composed/0.

player(bob; alice).
_rivals(bob, alice; alice, bob).

% Bob moves first, and is given endless play, unless the rules name someone.
_first(Player)   :- first(Player).
_first(bob)      :- not first(alice).
_endless(Player) :- endless(Player).
_endless(bob)    :- not endless(alice).

% A player's spots are the vertices, unless the rules list other places.
_has_own_places(Player) :- place(Player, Place).
_spot(Player, Place)    :- place(Player, Place).
_spot(Player, Vertex)   :- player(Player), node(Vertex), not _has_own_places(Player).

% _fresh(Player, Spot, Place): the place of a player who begins on Spot. It is the spot itself,
% unless the game is _composed of teams or memory; then internal/legs.lp takes over from here.
_fresh(Player, Spot, Spot) :- _spot(Player, Spot), not _composed.
_place(Player, Place)      :- _fresh(Player, Spot, Place).

% A player can take each step between places that is not blocked.
_can(Player, From, To) :-
    step(Player, From, To), not blocked(Player, From, To),
    _place(Player, From), _place(Player, To).

% Where the rules say so, a player who has no such step stays put.
_has_step(Player, From) :-
    passes_when_stuck(Player),
    step(Player, From, To), not blocked(Player, From, To), _place(Player, To).
_can(Player, Place, Place) :-
    passes_when_stuck(Player), _place(Player, Place), not _has_step(Player, Place), not _composed.

% _over(Winner, Bob, Alice): the game ends with the pieces there. Capture outranks escape.
_over(alice, Bob, Alice) :-
    caught(Bob, Alice), not spared(Bob, Alice), _place(bob, Bob), _place(alice, Alice).
_over(bob, Bob, Alice) :-
    escaped(Bob, Alice), not _over(alice, Bob, Alice), _place(bob, Bob), _place(alice, Alice).

% A start names a spot, or stands for one.
_named(Player, Start)        :- start(Player, Start).
_means(Player, Start, Place) :- _named(Player, Start), _fresh(Player, Start, Place).
_means(Player, Start, Place) :- _named(Player, Start), begins(Player, Start, Spot), _fresh(Player, Spot, Place).

% A player opens on their start or, without one, on any spot. These are the positions to value.
_has_start(Player)    :- start(Player, Start).
_opens(Player, Place) :- start(Player, Start), _means(Player, Start, Place).
_opens(Player, Place) :- _fresh(Player, Spot, Place), not _has_start(Player).
_asked(Bob, Alice, Turn) :- _opens(bob, Bob), _opens(alice, Alice), _first(Turn).
