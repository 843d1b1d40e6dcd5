// A right solution to examples/specs/queries.spec: a Fenwick tree.
#include <cstdio>
#include <vector>

int main() {
    int n, q;
    std::scanf("%d %d", &n, &q);
    std::vector<long long> values(n + 1), tree(n + 1);
    auto set = [&](int place, long long value) {
        for (int at = place; at <= n; at += at & -at) tree[at] += value - values[place];
        values[place] = value;
    };
    auto prefix = [&](int end) {
        long long sum = 0;
        for (int at = end; at; at -= at & -at) sum += tree[at];
        return sum;
    };
    for (int place = 1, value; place <= n; place++) {
        std::scanf("%d", &value);
        set(place, value);
    }
    for (int kind, first, second; q--;) {
        std::scanf("%d %d %d", &kind, &first, &second);
        if (kind == 1) set(first, second);
        else std::printf("%lld\n", prefix(second) - prefix(first - 1));
    }
}
