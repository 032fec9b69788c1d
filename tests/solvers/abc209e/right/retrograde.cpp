// Works backwards from the endings that no word begins with.
#include "../shiritori.h"

int index_of(const std::string& letters) { return numbered(letters); }
bool counts_as_move(int, int) { return true; }
