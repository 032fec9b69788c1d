% Solves a game by the definition, as main.lp does: it lists every position and move, and then finds the winners.
% The optimised encodings are tested against this one.

#include "../../positions.lp".
#include "../../wellfounded.lp".
