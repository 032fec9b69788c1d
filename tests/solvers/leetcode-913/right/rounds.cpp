// Plays on until no value changes.
#include "../rounds.h"

class Solution {
public:
    int catMouseGame(vector<vector<int>>& graph) { return winner_within(graph, INT_MAX); }
};
