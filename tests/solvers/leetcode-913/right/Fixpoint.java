// Revalues every open position until nothing changes.
class Solution {
    public int catMouseGame(int[][] graph) {
        int n = graph.length;
        int[][][] winner = new int[n][n][3];
        List<int[]> open = new ArrayList<>();
        for (int mouse = 0; mouse < n; mouse++)
            for (int cat = 1; cat < n; cat++)
                for (int turn = 1; turn <= 2; turn++)
                    if (mouse == 0 || mouse == cat) winner[mouse][cat][turn] = mouse == 0 ? 1 : 2;
                    else open.add(new int[] {mouse, cat, turn});
        System.out.println("open: " + open.size());
        for (boolean changed = true; changed;) {
            changed = false;
            for (int[] at : open) {
                int mouse = at[0], cat = at[1], turn = at[2], best = 3 - turn;
                if (winner[mouse][cat][turn] != 0) continue;
                for (int to : graph[turn == 1 ? mouse : cat]) {
                    if (turn == 2 && to == 0) continue;
                    int value = turn == 1 ? winner[to][cat][2] : winner[mouse][to][1];
                    if (value == turn || (value == 0 && best != turn)) best = value;
                }
                winner[mouse][cat][turn] = best;
                changed |= best != 0;
            }
        }
        return winner[1][2][1];
    }
}
