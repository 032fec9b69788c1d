// Gives the mouse only three moves.
#include "../race.h"

class Solution {
public:
    bool canMouseWin(vector<string>& grid, int catJump, int mouseJump) {
        return mouse_wins(grid, catJump, mouseJump, 3);
    }
};
