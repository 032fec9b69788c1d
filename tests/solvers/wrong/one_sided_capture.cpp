// Looks for a capture only after Alice's move, so Bob may walk into her.
#include "../contest.h"

bool bob_survives(const Case& given) {
    Retrograde game(given);
    game.mark_captures(BOB);
    game.mark_bob_stuck();
    game.work_backwards();
    return game.plies[game.position(given.bob, given.alice, BOB)] < 0;
}
