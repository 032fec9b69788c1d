% The game as two hunts, for factored.lp and sweeps.lp.
%
% "Where can Alice force a win?" and "Where can Bob?" are one question with the roles swapped,
% so the rules are written once, for a Hunter on Here and a Prey on There. A position that
% neither hunter wins is drawn.

% Play never leaves the places that each piece can walk to, so no others are looked at.
_reaches(bob, Bob; alice, Alice) :- _asked(Bob, Alice, Turn).
_reaches(Player, To) :- _reaches(Player, From), _can(Player, From, To).

% Yes or No takes one hunt: that of the player whom endless play does not satisfy. The other
% hunt only tells a win from a draw, and there are no draws if every walk of one piece ends.
#defined _only_verdict/0.
_runs_out(Player, From) :-
    not _only_verdict, _reaches(Player, From), _runs_out(Player, To) : _can(Player, From, To).
_no_draws :- not _only_verdict, player(Player), _runs_out(Player, Place) : _reaches(Player, Place).

_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), _endless(Prey).
_hunts(Hunter, Prey) :- _rivals(Hunter, Prey), not _only_verdict, not _no_draws.

_query(alice, Alice, Bob, Turn) :- _hunts(alice, bob), _asked(Bob, Alice, Turn).
_query(bob, Bob, Alice, Turn)   :- _hunts(bob, alice), _asked(Bob, Alice, Turn).

% The game is over in the hunter's favour on a goal, and in the prey's on a refuge.
_ends(Winner, alice, Alice, Bob; Winner, bob, Bob, Alice) :-
    _over(Winner, Bob, Alice), _reaches(bob, Bob), _reaches(alice, Alice).
_goal(Hunter, Here, There)   :- _hunts(Hunter, Prey), _ends(Hunter, Hunter, Here, There).
_refuge(Hunter, Here, There) :- _hunts(Hunter, Prey), _ends(Prey, Hunter, Here, There).
