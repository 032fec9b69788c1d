% Solves a game by the definition, for rules that state position/1 and move/2 themselves and so need no positions.lp.

#include "../../wellfounded.lp".
#include "../../verdict.lp".
