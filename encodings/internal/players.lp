% Defines the two players, for every kind of game.
%
% Takes first/1 and endless/1, if the rules derive them. Derives player/1 and:
%   _rivals(Player, Other)   Other is the player's opponent
%   _first(Player)           that player moves first
%   _endless(Player)         endless play counts for that player

#defined first/1.  #defined endless/1.

player(bob; alice).
_rivals(bob, alice; alice, bob).

% Bob moves first, and endless play counts for him, unless the rules name Alice.
_first(Player)   :- first(Player).
_first(bob)      :- not first(alice).
_endless(Player) :- endless(Player).
_endless(bob)    :- not endless(alice).
