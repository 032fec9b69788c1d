"""Retrograde analysis of an arena, which gives the length of each win and doubles as a check on clingo.

It knows no rule of any game beyond "whoever cannot move loses", and no verdict comes from it.
"""

from chase.solving.arena import Arena


def retrograde_analysis(arena: Arena) -> tuple[dict[int, int], dict[int, int]]:
    """Work back from the end of the game, and return each decided position's winner and game length."""
    turns = arena.turns
    # For each position, the moves that are not yet known to lose. This is 0 once the position is decided.
    open_moves = list(map(len, arena.successor_offsets))
    winners = {
        position: arena.terminal_winners.get(position, 1 - turns[position])
        for position, count in enumerate(open_moves)
        if count == 0
    }
    plies = dict.fromkeys(winners, 0)
    # The search is breadth first, so a win is found by its quickest move and a loss by its slowest.
    queue = list(winners)
    for position in queue:
        winner = winners[position]
        depth = plies[position] + 1
        is_reached_by_a_winning_move = winner != turns[position]
        for move in arena.predecessor_offsets[position]:
            earlier = position + move
            if not open_moves[earlier]:
                continue
            if is_reached_by_a_winning_move or open_moves[earlier] == 1:
                open_moves[earlier] = 0
                winners[earlier] = winner
                plies[earlier] = depth
                queue.append(earlier)
            else:
                open_moves[earlier] -= 1
    return winners, plies
