// Keeps each vertex's targets in 64 bits. The shift wraps, as it does on common processors.
#include "../contest.h"

bool bob_survives(const Case& given) {
    std::vector<unsigned long long> targets(given.n + 1);
    for (size_t i = 0; i < given.from.size(); i++) targets[given.from[i]] |= 1ULL << given.to[i] % 64;
    Case stored{given.n, given.bob, given.alice, {}, {}};
    for (int source = 1; source <= given.n; source++)
        for (int target = 1; target <= given.n; target++)
            if (targets[source] >> target % 64 & 1) stored.from.push_back(source), stored.to.push_back(target);
    return plies_to_lose(stored) < 0;
}
