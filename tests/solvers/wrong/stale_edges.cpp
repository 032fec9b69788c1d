// Clears the edge lists of the vertices 0 to n-1 between cases, so those of vertex n stay.
#include "../contest.h"

std::vector<int> targets[101];

bool bob_survives(const Case& given) {
    for (int vertex = 0; vertex < given.n; vertex++) targets[vertex].clear();
    for (size_t i = 0; i < given.from.size(); i++) targets[given.from[i]].push_back(given.to[i]);
    Case stored{given.n, given.bob, given.alice, {}, {}};
    for (int vertex = 1; vertex <= given.n; vertex++)
        for (int target : targets[vertex])
            if (target <= given.n) stored.from.push_back(vertex), stored.to.push_back(target);
    return plies_to_lose(stored) < 0;
}
