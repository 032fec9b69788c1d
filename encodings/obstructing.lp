% Include this for obstructs/4: a memory of one side's that forbids a step of the other's.
#include "memory.lp".
#include "internal/teams_and_memory/obstructing.lp".
