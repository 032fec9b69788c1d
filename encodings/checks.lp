% Finds the mistakes in a user's rules that show only once there is a board.
%
%   error(Message, Atom)     stops the run
%   warning(Message, Atom)   is printed, and the run goes on
%
% chase adds the file and line of the rule that derived Atom. A variant reports mistakes with error/1 and warning/1.

#include "internal/step_checks.lp".
#include "internal/hook_checks.lp".
#include "internal/game_checks.lp".
