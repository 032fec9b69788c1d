// Calls the game endless after 2n rounds of two plies.
#include "../contest.h"

bool bob_survives(const Case& given) {
    int plies = plies_to_lose(given);
    return plies < 0 || plies > 4 * given.n;
}
