% Include this for displaces/5: steps that move or remove a piece of the other side's.
#include "internal/teams_and_memory/displacing.lp".
