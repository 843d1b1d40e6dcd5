// expect: TLE MLE
// Marks a cell when it leaves the queue, and expands it again each time that it does. Until then
// every route to it queues it once more.
#include <cstdio>
#include <deque>
#include <numeric>
#include <vector>

struct State {
    int cell, rolls;
};

int main() {
    std::vector<int> board(101);
    std::iota(board.begin(), board.end(), 0);
    int ladders, snakes;
    if (std::scanf("%d %d", &ladders, &snakes) != 2) return 1;
    for (int from, to; std::scanf("%d %d", &from, &to) == 2;) board[from] = to;

    std::vector<bool> done(101);
    std::deque<State> queue{{1, 0}};
    while (queue.front().cell != 100) {
        const State state = queue.front();
        queue.pop_front();
        done[state.cell] = true;
        for (int roll = 1; roll <= 6 && state.cell + roll <= 100; ++roll) {
            const int next = board[state.cell + roll];
            if (!done[next]) queue.push_back({next, state.rolls + 1});
        }
    }
    std::printf("%d\n", queue.front().rolls);
}
