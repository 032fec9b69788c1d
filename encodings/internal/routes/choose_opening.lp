% Where the rules read start/2, each opening is a game of its own. The driver solves them all, and states
% _opens(alice, Alice) for each place of hers and _opening_result(Bob, Alice, Verdict, Winner) for each legal opening.
% From those, the players pick as usual.

#include "../../verdict.lp".
#defined _opens/2.  #defined _opening_result/4.  #defined _endless/1.  #defined _asked/3.  #defined _rivals/2.

_first(bob).
_opens(bob, Bob)               :- _opening_result(Bob, Alice, Verdict, Winner).
_legal_opening(Bob, Alice)          :- _opening_result(Bob, Alice, Verdict, Winner).
_forbidden_reply(Bob, Alice)            :- _opens(bob, Bob), _opens(alice, Alice), not _legal_opening(Bob, Alice).
_verdict_is_no(Bob, Alice)                :- _opening_result(Bob, Alice, "No", Winner).
_wins(Winner, Bob, Alice, bob) :- _opening_result(Bob, Alice, Verdict, Winner).
