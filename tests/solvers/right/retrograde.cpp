// Works backwards from the positions where Alice has won.
#include "../contest.h"

bool bob_survives(const Case& given) { return plies_to_lose(given) < 0; }
