% Where the rules read start/2, each opening is a game of its own. The driver solves them all, and states
% _solved(Bob, Alice, Verdict, Winner). From those, verdict.lp lets the players pick as usual.

#defined _endless/1.  #defined _asked/3.  #defined _rivals/2.

_first(bob).
_opens(bob, Bob; alice, Alice) :- _solved(Bob, Alice, Verdict, Winner).
_no(Bob, Alice)                :- _solved(Bob, Alice, "No", Winner).
_wins(Winner, Bob, Alice, bob) :- _solved(Bob, Alice, Verdict, Winner).
