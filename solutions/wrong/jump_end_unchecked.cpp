// expect: TLE MLE
// Tests "visited" on the cell rolled onto, never sets it for a jump's start, and queues the jump's
// end untested. Snakes whose tails reach each other's heads multiply the queue at every roll.
#include <cstdio>
#include <queue>
#include <utility>

int main() {
    int ladders, snakes, end_of[101] = {};
    bool visited[101] = {};
    if (std::scanf("%d %d", &ladders, &snakes) != 2) return 1;
    for (int start, end; std::scanf("%d %d", &start, &end) == 2;) end_of[start] = end;

    std::queue<std::pair<int, int>> queue;
    for (queue.push({1, 0}); queue.front().first != 100; queue.pop()) {
        const auto [cell, rolls] = queue.front();
        for (int landing = cell + 1; landing <= cell + 6 && landing <= 100; ++landing) {
            if (visited[landing]) continue;
            const int rest = end_of[landing] ? end_of[landing] : landing;
            visited[rest] = true;
            queue.push({rest, rolls + 1});
        }
    }
    std::printf("%d\n", queue.front().second);
}
