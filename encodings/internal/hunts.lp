% The game as two hunts, which sets the terms for fixpoint.lp.
%
% "Where can Alice force a win?" and "Where can Bob?" are one question with the roles swapped,
% so the rules are written once, for a Hunter on Here and a Prey on There. A position that
% neither hunter wins is drawn.

#defined _only_verdict/0.  #defined _no_draws/0.  #defined _out_of_play/2.

% Yes or No takes one hunt: that of the player whom endless play does not satisfy.
% The other hunt only tells a win from a draw.
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), _endless(Prey).
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), not _only_verdict, not _no_draws.

% The game is over in the hunter's favour on a goal, and in the prey's on a refuge.
_ends(Winner, alice, Alice, Bob) :-
    _hunts(alice, bob), _over(Winner, Bob, Alice), not _out_of_play(bob, Bob), not _out_of_play(alice, Alice).
_ends(Winner, bob, Bob, Alice) :-
    _hunts(bob, alice), _over(Winner, Bob, Alice), not _out_of_play(bob, Bob), not _out_of_play(alice, Alice).
_goal(Hunter, Here, There)   :- _ends(Hunter, Hunter, Here, There).
_refuge(Hunter, Here, There) :- _ends(Prey, Hunter, Here, There), Prey != Hunter.
