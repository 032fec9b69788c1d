"""The plain retrograde solver: label every position won or lost, working back from the endings."""

import sys
from collections import deque

BOB, ALICE = 0, 1


def winner_of(size, edges, start):
    vertices = range(1, size + 1)
    degree = dict.fromkeys(vertices, 0)
    sources = {vertex: [] for vertex in vertices}
    for source, target in edges:
        degree[source] += 1
        sources[target].append(source)

    winner, open_moves = {}, {}
    for bob in vertices:
        for alice in vertices:
            for turn, moves in ((BOB, degree[bob]), (ALICE, degree[alice])):
                open_moves[bob, alice, turn] = moves
                if bob == alice or not moves:
                    winner[bob, alice, turn] = ALICE if bob == alice else 1 - turn

    queue = deque(winner)
    while queue:
        bob, alice, turn = position = queue.popleft()
        mover, won_by = 1 - turn, winner[position]
        for source in sources[bob if mover == BOB else alice]:
            earlier = (source, alice, BOB) if mover == BOB else (bob, source, ALICE)
            if earlier not in winner:
                open_moves[earlier] -= 1
                if won_by == mover or not open_moves[earlier]:
                    winner[earlier] = won_by
                    queue.append(earlier)
    return winner.get(start)


numbers = map(int, sys.stdin.read().split())
for case in range(1, next(numbers) + 1):
    size, count = next(numbers), next(numbers)
    edges = [(next(numbers), next(numbers)) for _ in range(count)]
    start = next(numbers), next(numbers), BOB
    print(f"Case #{case}: {'No' if winner_of(size, edges, start) == ALICE else 'Yes'}")
