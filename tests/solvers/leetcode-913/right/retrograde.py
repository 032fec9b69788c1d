# ruff: noqa: F821
# As pasted from the site: no imports, a stray print and a __main__ block.
class Solution:
    def catMouseGame(self, graph: List[List[int]]) -> int:
        MOUSE, CAT = 1, 2
        print("vertices:", len(graph))
        winner, open_moves = {}, collections.Counter()
        for mouse, cat in product(range(len(graph)), range(1, len(graph))):
            for turn, moves in ((MOUSE, graph[mouse]), (CAT, [to for to in graph[cat] if to])):
                open_moves[mouse, cat, turn] = len(moves)
                if mouse in (0, cat):
                    winner[mouse, cat, turn] = CAT if mouse else MOUSE
        queue = deque(winner)
        while queue:
            mouse, cat, turn = position = queue.popleft()
            mover = MOUSE + CAT - turn
            for source in graph[mouse if mover == MOUSE else cat]:
                earlier = (source, cat, MOUSE) if mover == MOUSE else (mouse, source, CAT)
                if earlier in open_moves and earlier not in winner:
                    open_moves[earlier] -= 1
                    if winner[position] == mover or not open_moves[earlier]:
                        winner[earlier] = winner[position]
                        queue.append(earlier)
        return winner.get((1, 2, MOUSE), 0)


if __name__ == "__main__":
    raise SystemExit("this block must not run")
