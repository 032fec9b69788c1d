// What the C++ solutions share: whether the mouse wins within a number of its own moves.
inline bool mouse_wins(const vector<string>& grid, int cat_jump, int mouse_jump, int moves, bool jumps_walls = false) {
    int rows = grid.size(), columns = grid[0].size(), n = rows * columns;
    string cells = accumulate(grid.begin(), grid.end(), string());
    auto reach = [&](int from, int longest) {
        vector<int> found{from};
        for (auto [down, right] : {pair{0, 1}, {0, -1}, {1, 0}, {-1, 0}})
            for (int length = 1; length <= longest; length++) {
                int row = from / columns + down * length, column = from % columns + right * length;
                if (row < 0 || row >= rows || column < 0 || column >= columns) break;
                if (grid[row][column] != '#') found.push_back(row * columns + column);
                else if (!jumps_walls) break;
            }
        return found;
    };
    int food = cells.find('F');
    vector<char> mouses_turn(n * n), cats_turn(n * n);
    for (int cat = 0; cat < n; cat++) cats_turn[food * n + cat] = cat != food;
    for (vector<char> before; moves-- && before != cats_turn;) {
        before = cats_turn;
        for (int turn = 0; turn < 2; turn++)
            for (int mouse = 0; mouse < n; mouse++)
                for (int cat = 0; cat < n; cat++) {
                    if (mouse == cat || mouse == food || cat == food) continue;
                    auto next = turn ? reach(cat, cat_jump) : reach(mouse, mouse_jump);
                    if (turn)
                        cats_turn[mouse * n + cat] =
                            all_of(next.begin(), next.end(), [&](int to) { return mouses_turn[mouse * n + to]; });
                    else
                        mouses_turn[mouse * n + cat] =
                            any_of(next.begin(), next.end(), [&](int to) { return cats_turn[to * n + cat]; });
                }
    }
    return mouses_turn[cells.find('M') * n + cells.find('C')];
}
