// Lets the cat into the hole.
#include "../rounds.h"

class Solution {
public:
    int catMouseGame(vector<vector<int>>& graph) { return winner_within(graph, INT_MAX, true); }
};
