% The definition, for rules that state position/1 and move/2 themselves.
#include "../../wellfounded.lp".
#include "../../verdict.lp".
