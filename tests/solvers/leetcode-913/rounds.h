// What the C++ solutions share: who wins within a number of plies, if either does.
// The mouse is 1, the cat 2, and 0 is undecided.
inline int winner_within(const vector<vector<int>>& graph, int plies, bool cat_may_enter_hole = false) {
    int n = graph.size();
    vector<array<int, 3>> before(n * n), now = before;
    for (int ply = 0; ply <= plies; ply++, before = now) {
        for (int mouse = 0; mouse < n; mouse++)
            for (int cat = 0; cat < n; cat++)
                for (int turn = 1; turn <= 2; turn++) {
                    int best = ply ? 3 - turn : 0;
                    for (int to : graph[turn == 1 ? mouse : cat]) {
                        if (turn == 2 && to == 0 && !cat_may_enter_hole) continue;
                        int value = turn == 1 ? before[to * n + cat][2] : before[mouse * n + to][1];
                        if (value == turn || (value == 0 && best != turn)) best = value;
                    }
                    now[mouse * n + cat][turn] = mouse == cat ? 2 : mouse == 0 ? 1 : best;
                }
        if (now == before) break;
    }
    return now[1 * n + 2][1];
}
