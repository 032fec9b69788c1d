"""Distances by an imperative pass over the derived moves, which doubles as a check on clingo.

It knows no rule of any game beyond "whoever cannot move loses", and no verdict comes from it.
"""

from chase.solving.arena import Arena


def work_backwards(arena: Arena) -> tuple[dict[int, int], dict[int, int]]:
    """The winner of each position that has one, and the plies to the end."""
    # A position is open while it has moves that are not yet known to lose.
    open_moves, turns = list(map(len, arena.forward)), arena.turns
    winners = {
        position: arena.over.get(position, 1 - turns[position])
        for position, count in enumerate(open_moves)
        if not count
    }
    plies = dict.fromkeys(winners, 0)
    # Breadth first, so a win is found by its quickest move and a loss by its slowest.
    queue = list(winners)
    for position in queue:
        winner, depth = winners[position], plies[position] + 1
        suits_mover = winner != turns[position]
        for move in arena.backward[position]:
            earlier = position + move
            if left := open_moves[earlier]:
                open_moves[earlier] = left = 0 if suits_mover else left - 1
                if not left:
                    winners[earlier], plies[earlier] = winner, depth
                    queue.append(earlier)
    return winners, plies
