// Has a stuck Alice lose even when Bob has just walked into her.
#include "../contest.h"

bool bob_survives(const Case& given) {
    Retrograde game(given);
    game.mark_bob_stuck();
    game.mark_captures(BOB);
    for (int vertex = 1; vertex <= given.n; vertex++)
        if (game.degree[vertex]) game.alice_wins(game.position(vertex, vertex, ALICE));
    game.work_backwards();
    return game.plies[game.position(given.bob, given.alice, BOB)] < 0;
}
