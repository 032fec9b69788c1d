// Calls the game endless after 2n plies.
#include "../contest.h"

bool bob_survives(const Case& given) {
    int plies = plies_to_lose(given);
    return plies < 0 || plies > 2 * given.n;
}
