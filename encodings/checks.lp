% Mistakes in the rules that show only on a board.
% error(Message, Atom) stops the run and warning(Message, Atom) does not; the driver adds the
% file and line of the rule that derived Atom. Variants have error/1 and warning/1.

#include "internal/step_checks.lp".
#include "internal/hook_checks.lp".
#include "internal/game_checks.lp".
