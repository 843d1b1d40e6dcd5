// Wrong: it keeps a ladder's foot as well as its top, so it may roll on from the foot.
#include <iostream>
#include <queue>
#include <vector>

int main() {
    int ladders, snakes;
    std::cin >> ladders >> snakes;
    std::vector<int> top(101), tail(101), best(101, 1000);
    for (int i = 0, from, to; std::cin >> from >> to; i++) (i < ladders ? top : tail)[from] = to;
    std::queue<int> pending;
    auto relax = [&](int cell, int rolls) {
        if (cell == 0 || rolls >= best[cell]) return;
        best[cell] = rolls;
        pending.push(cell);
    };
    for (relax(1, 0); !pending.empty(); pending.pop()) {
        int here = pending.front();
        for (int landing = here + 1; landing <= here + 6 && landing <= 100; landing++) {
            relax(tail[landing] ? tail[landing] : landing, best[here] + 1);
            relax(top[landing], best[here] + 1);
        }
    }
    std::cout << best[100] << '\n';
}
