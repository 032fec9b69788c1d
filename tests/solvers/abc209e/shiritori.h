// What the solvers share: the text, and a retrograde pass over the words' endings.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

int index_of(const std::string& letters);
bool counts_as_move(int from, int to);

inline int numbered(const std::string& letters) {
    static std::map<std::string, int> numbers;
    return numbers.emplace(letters, numbers.size()).first->second;
}

int main() {
    enum { DRAWN, WON, LOST };
    const int endings = 52 * 52 * 52;
    std::vector<int> open_moves(endings), value(endings), lasts, queue;
    std::vector<std::vector<int>> sources(endings);
    int count;
    std::cin >> count;
    for (std::string word; count-- && std::cin >> word;) {
        int first = index_of(word.substr(0, 3)), last = index_of(word.substr(word.size() - 3));
        lasts.push_back(last);
        if (!counts_as_move(first, last)) continue;
        open_moves[first]++;
#ifdef TAKES_BACK_ONCE
        if (std::count(sources[last].begin(), sources[last].end(), first)) continue;
#endif
        sources[last].push_back(first);
    }
    for (int ending = 0; ending < endings; ending++)
        if (!open_moves[ending]) value[ending] = LOST, queue.push_back(ending);
    for (size_t next = 0; next < queue.size(); next++)
        for (int source : sources[queue[next]])
            if (!value[source] && (value[queue[next]] == LOST || !--open_moves[source])) {
                value[source] = WON + LOST - value[queue[next]];
                queue.push_back(source);
            }
    for (int last : lasts) std::cout << (value[last] == LOST ? "Takahashi\n" : value[last] ? "Aoki\n" : "Draw\n");
}
