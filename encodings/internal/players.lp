% Defines the two players, for every kind of game.
%
% Takes first/1 and endless/1, if the rules derive them. Derives player/1 and:
%   _opponent(Player, Other)      Other is the player's opponent
%   _first_player(Player)         that player moves first
%   _endless_counts_for(Player)   endless play counts for that player

#defined first/1.  #defined endless/1.

player(bob; alice).
_opponent(bob, alice; alice, bob).

% Bob moves first, and endless play counts for him, unless the rules name Alice.
_first_player(Player)   :- first(Player).
_first_player(bob)      :- not first(alice).
_endless_counts_for(Player) :- endless(Player).
_endless_counts_for(bob)    :- not endless(alice).
