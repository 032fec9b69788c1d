// Lets the wrong player move first.
#include "../contest.h"

bool bob_survives(const Case& given) { return plies_to_lose(given, ALICE) < 0; }
