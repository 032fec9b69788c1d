// Takes A and a for the same letter.
#include "../shiritori.h"

int index_of(const std::string& letters) { return numbered({char(letters[0] | 32), char(letters[1] | 32), char(letters[2] | 32)}); }
bool counts_as_move(int, int) { return true; }
