// expect: TLE MLE
// Queues a cell again when a route merely equals its best count: once for each shortest route.
#include <cstdio>
#include <map>
#include <queue>
#include <vector>

int main() {
    std::map<int, int> jumps;
    int ladders, snakes;
    if (std::scanf("%d %d", &ladders, &snakes) != 2) return 1;
    for (int first, second; std::scanf("%d %d", &first, &second) == 2;) jumps[first] = second;

    std::vector<int> best(101, 999);
    std::queue<int> pending;
    best[1] = 0;
    for (pending.push(1); !pending.empty(); pending.pop()) {
        const int here = pending.front();
        for (int roll = 1; roll <= 6 && here + roll <= 100; ++roll) {
            const int there = jumps.count(here + roll) ? jumps[here + roll] : here + roll;
            if (best[there] >= best[here] + 1) {
                best[there] = best[here] + 1;
                pending.push(there);
            }
        }
    }
    std::printf("%d\n", best[100]);
}
