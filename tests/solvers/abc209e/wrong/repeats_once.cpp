// Counts a repeated pair of endings twice as a move, but takes it back only once.
#define TAKES_BACK_ONCE
#include "../shiritori.h"

int index_of(const std::string& letters) { return numbered(letters); }
bool counts_as_move(int, int) { return true; }
