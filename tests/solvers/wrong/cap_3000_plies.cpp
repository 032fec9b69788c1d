// Calls the game endless after 3,000 plies.
#include "../contest.h"

bool bob_survives(const Case& given) {
    int plies = plies_to_lose(given);
    return plies < 0 || plies > 3000;
}
