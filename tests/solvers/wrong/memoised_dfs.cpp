// Takes a position on the stack for a draw, and remembers what followed from that guess.
#include "../contest.h"

enum Value { UNSEEN, SURVIVES, LOSES };

Value search(const Case& given, std::vector<Value>& memo, int bob, int alice, int turn) {
    if (bob == alice) return LOSES;
    Value& value = memo[(bob * (given.n + 1) + alice) * 2 + turn];
    if (value != UNSEEN) return value;
    value = SURVIVES;
    Value wanted = turn == BOB ? SURVIVES : LOSES;
    for (size_t i = 0; i < given.from.size(); i++) {
        if (given.from[i] != (turn == BOB ? bob : alice)) continue;
        Value next = turn == BOB ? search(given, memo, given.to[i], alice, ALICE)
                                 : search(given, memo, bob, given.to[i], BOB);
        if (next == wanted) return value = wanted;
    }
    return value = turn == BOB ? LOSES : SURVIVES;
}

bool bob_survives(const Case& given) {
    std::vector<Value> memo(2 * (given.n + 1) * (given.n + 1));
    return search(given, memo, given.bob, given.alice, BOB) == SURVIVES;
}
