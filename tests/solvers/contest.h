// What the C++ solvers share: the judge's format and a retrograde pass over Alice's wins.
// The wrong solvers put these parts together with one mistake each.
#include <cstdio>
#include <vector>

enum { BOB, ALICE };

struct Case {
    int n = 0, bob = 0, alice = 0;
    std::vector<int> from, to;
};

bool bob_survives(const Case& given);

int main() {
    int cases = 0;
    if (scanf("%d", &cases) != 1) return 2;
    for (int number = 1; number <= cases; number++) {
        Case given;
        int m = 0;
        if (scanf("%d %d", &given.n, &m) != 2) return 2;
        given.from.resize(m);
        given.to.resize(m);
        for (int i = 0; i < m; i++)
            if (scanf("%d %d", &given.from[i], &given.to[i]) != 2) return 2;
        if (scanf("%d %d", &given.bob, &given.alice) != 2) return 2;
        printf("Case #%d: %s\n", number, bob_survives(given) ? "Yes" : "No");
    }
}

struct Retrograde {
    int n;
    std::vector<int> degree, plies, refuted, queue;  // plies is -1 until Alice is known to win
    std::vector<std::vector<int>> sources;

    explicit Retrograde(const Case& given)
        : n(given.n), degree(n + 1), plies(2 * (n + 1) * (n + 1), -1), refuted(plies.size()), sources(n + 1) {
        for (size_t i = 0; i < given.from.size(); i++) {
            degree[given.from[i]]++;
            sources[given.to[i]].push_back(given.from[i]);
        }
    }

    int position(int bob, int alice, int turn) const { return (bob * (n + 1) + alice) * 2 + turn; }

    void alice_wins(int at, int in_plies = 0) {
        if (plies[at] >= 0) return;
        plies[at] = in_plies;
        queue.push_back(at);
    }

    void mark_captures(int turn) {
        for (int vertex = 1; vertex <= n; vertex++) alice_wins(position(vertex, vertex, turn));
    }

    void mark_bob_stuck() {
        for (int bob = 1; bob <= n; bob++)
            for (int alice = 1; alice <= n && !degree[bob]; alice++) alice_wins(position(bob, alice, BOB));
    }

    void work_backwards() {
        for (size_t next = 0; next < queue.size(); next++) {
            int at = queue[next], bob = at / 2 / (n + 1), alice = at / 2 % (n + 1);
            if (at % 2 == BOB) {
                for (int source : sources[alice]) alice_wins(position(bob, source, ALICE), plies[at] + 1);
            } else {
                for (int source : sources[bob]) {
                    int earlier = position(source, alice, BOB);
                    if (++refuted[earlier] == degree[source]) alice_wins(earlier, plies[at] + 1);
                }
            }
        }
    }
};

// How soon Alice wins, or -1 if she does not.
inline int plies_to_lose(const Case& given, int first = BOB) {
    Retrograde game(given);
    game.mark_captures(BOB);
    game.mark_captures(ALICE);
    game.mark_bob_stuck();
    game.work_backwards();
    return game.plies[game.position(given.bob, given.alice, first)];
}
