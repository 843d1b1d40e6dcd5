// A uniform board. It seeds itself, as oj passes no seed, and uses stdio, which starts fastest.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <random>

int main() {
    std::minstd_rand random(std::chrono::steady_clock::now().time_since_epoch().count());
    int cells[98];
    std::iota(cells, cells + 98, 2);
    std::shuffle(cells, cells + 98, random);
    int ladders = random() % 15 + 1, snakes = random() % 15 + 1;
    std::printf("%d %d\n", ladders, snakes);
    for (int i = 0; i < ladders + snakes; i++) {
        auto [low, high] = std::minmax(cells[2 * i], cells[2 * i + 1]);
        std::printf("%d %d\n", i < ladders ? low : high, i < ladders ? high : low);
    }
}
