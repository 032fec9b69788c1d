% Include this for cannot_open/2 and cannot_open/3, the vetoes on where a player may begin.
#include "internal/openings.lp".
