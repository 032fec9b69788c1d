from functools import cache

CAP = 16  # plies


class Solution:
    def canMouseWin(self, grid, catJump, mouseJump):
        at = {(i, j): ch for i, row in enumerate(grid) for j, ch in enumerate(row) if ch != "#"}
        where = {ch: p for p, ch in at.items()}

        def reach(p, far):
            out = [p]
            for di, dj in (0, 1), (1, 0), (0, -1), (-1, 0):
                for k in range(1, far + 1):
                    q = (p[0] + di * k, p[1] + dj * k)
                    if q not in at:
                        break
                    out.append(q)
            return out

        M = {p: reach(p, mouseJump) for p in at}
        C = {p: reach(p, catJump) for p in at}
        F = where["F"]

        @cache
        def win(m, c, t):
            if c in (m, F):
                return False
            if m == F:
                return True
            if t == CAP:
                return False
            return all(win(m, q, t + 1) for q in C[c]) if t % 2 else any(win(q, c, t + 1) for q in M[m])

        return win(where["M"], where["C"], 0)
