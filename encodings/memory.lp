% Include this for memory: remembers/3 and its kin. docs/teams-and-memory.md explains the hooks.
#include "internal/teams_and_memory/memory.lp".
