// Grows the set of positions that the mouse wins. It has a package line and uses Pair, as pasted code may.
package leetcode.editor.en;

class Solution {
    public boolean canMouseWin(String[] grid, int catJump, int mouseJump) {
        String cells = String.join("", grid);
        int n = cells.length(), food = cells.indexOf('F');
        Set<Pair<Integer, Integer>> catsTurn = new HashSet<>(), mousesTurn = new HashSet<>();
        for (int cat = 0; cat < n; cat++) if (cat != food) catsTurn.add(new Pair<>(food, cat));
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int at = 0; at < n * n; at++) {
                int mouse = at / n, cat = at % n;
                if (mouse == cat || mouse == food || cat == food) continue;
                if (reach(grid, mouse, mouseJump).stream().anyMatch(to -> catsTurn.contains(new Pair<>(to, cat))))
                    grew |= mousesTurn.add(new Pair<>(mouse, cat));
                if (reach(grid, cat, catJump).stream().allMatch(to -> mousesTurn.contains(new Pair<>(mouse, to))))
                    grew |= catsTurn.add(new Pair<>(mouse, cat));
            }
        }
        return mousesTurn.contains(new Pair<>(cells.indexOf('M'), cells.indexOf('C')));
    }

    private List<Integer> reach(String[] grid, int from, int longest) {
        int columns = grid[0].length();
        List<Integer> found = new ArrayList<>(List.of(from));
        for (int[] way : new int[][] {{0, 1}, {0, -1}, {1, 0}, {-1, 0}})
            for (int length = 1; length <= longest; length++) {
                int row = from / columns + way[0] * length, column = from % columns + way[1] * length;
                if (row < 0 || row >= grid.length || column < 0 || column >= columns) break;
                if (grid[row].charAt(column) == '#') break;
                found.add(row * columns + column);
            }
        return found;
    }
}
