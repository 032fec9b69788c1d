// Has room for the vertices 0 to 99, though they count from 1.
#include "../contest.h"

bool bob_survives(const Case& given) {
    std::vector<int> degree(100);
    for (int source : given.from) degree.at(source)++;
    return degree.at(given.bob) > 0 && plies_to_lose(given) < 0;
}
