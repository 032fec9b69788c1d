% The two players, in every kind of game.

#defined first/1.  #defined endless/1.

player(bob; alice).
_rivals(bob, alice; alice, bob).

% Bob moves first, and is given endless play, unless the rules name someone.
_first(Player)   :- first(Player).
_first(bob)      :- not first(alice).
_endless(Player) :- endless(Player).
_endless(bob)    :- not endless(alice).
