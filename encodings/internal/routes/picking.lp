% Where the rules read start/2, each opening is a game of its own. The driver solves them all, and states
% _opens(alice, Alice) for each place of hers and _solved(Bob, Alice, Verdict, Winner) for each legal opening.
% From those, the players pick as usual.

#include "../../verdict.lp".
#defined _opens/2.  #defined _solved/4.  #defined _endless/1.  #defined _asked/3.  #defined _rivals/2.

_first(bob).
_opens(bob, Bob)               :- _solved(Bob, Alice, Verdict, Winner).
_is_legal(Bob, Alice)          :- _solved(Bob, Alice, Verdict, Winner).
_vetoed(Bob, Alice)            :- _opens(bob, Bob), _opens(alice, Alice), not _is_legal(Bob, Alice).
_no(Bob, Alice)                :- _solved(Bob, Alice, "No", Winner).
_wins(Winner, Bob, Alice, bob) :- _solved(Bob, Alice, Verdict, Winner).
