// Calls it a draw after 2n plies.
#include "../rounds.h"

class Solution {
public:
    int catMouseGame(vector<vector<int>>& graph) { return winner_within(graph, 2 * graph.size()); }
};
