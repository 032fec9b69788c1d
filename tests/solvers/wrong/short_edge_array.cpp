// Has room for n(n-1)/2 edges, as if the graph were undirected.
#include "../contest.h"

bool bob_survives(const Case& given) {
    std::vector<int> targets(100 * 99 / 2);
    for (size_t i = 0; i < given.to.size(); i++) targets.at(i) = given.to[i];
    return plies_to_lose(given) < 0;
}
