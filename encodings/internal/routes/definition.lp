% The definition, as main.lp has it. Every other route is held equal to this one.
#include "../../positions.lp".
#include "../../wellfounded.lp".
