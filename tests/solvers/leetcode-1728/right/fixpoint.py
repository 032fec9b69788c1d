"""Grows the set of positions that the mouse wins, until it stops."""


class Solution:
    def canMouseWin(self, grid, catJump, mouseJump):
        cells = {
            (r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row) if letter != "#"
        }
        mouse, cat, food = (next(at for at in cells if cells[at] == role) for role in "MCF")

        def moves(row, column, longest):
            found = [(row, column)]
            for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0)):
                for length in range(1, longest + 1):
                    if (cell := (row + down * length, column + right * length)) not in cells:
                        break
                    found.append(cell)
            return found

        mouse_moves, cat_moves = ({at: moves(*at, jump) for at in cells} for jump in (mouseJump, catJump))
        in_play = [(m, c) for m in cells for c in cells if m != c and food not in (m, c)]
        cats_turn, mouses_turn = {(food, c) for c in cells if c != food}, set()
        while (
            more := {(m, c) for m, c in in_play if any((to, c) in cats_turn for to in mouse_moves[m])}
            - mouses_turn
        ):
            mouses_turn |= more
            cats_turn |= {(m, c) for m, c in in_play if all((m, to) in mouses_turn for to in cat_moves[c])}
        return (mouse, cat) in mouses_turn
