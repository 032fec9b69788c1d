% Users' copies of an earlier cops-and-robber.lp include this path.
#include "teams_and_memory/teams.lp".
