// Forgets that a word such as abcabc may be said again and again.
#include "../shiritori.h"

int index_of(const std::string& letters) { return numbered(letters); }
bool counts_as_move(int from, int to) { return from != to; }
