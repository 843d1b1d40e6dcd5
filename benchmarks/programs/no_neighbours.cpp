// A right solution to no_neighbours.spec.
#include <algorithm>
#include <cstdio>

int main() {
    int n;
    std::scanf("%d", &n);
    long long best = 0, best_before = 0;
    for (long long value; n--;) {
        std::scanf("%lld", &value);
        long long next = std::max(best, best_before + value);
        best_before = best;
        best = next;
    }
    std::printf("%lld\n", best);
}
