% Include this to read occupies(Cops, Vertex): with Alice on the place Cops, a cop stands on Vertex.
#include "internal/teams_and_memory/occupies.lp".
