// SPFA: the sum of the distances from vertex 1, modulo 2^64.
#include <cstdio>
#include <queue>
#include <vector>

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    for (int u, v, w; m-- && std::scanf("%d %d %d", &u, &v, &w) == 3;) {
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, 1LL << 60);
    std::vector<char> queued(n + 1);
    std::queue<int> queue;
    distance[1] = 0;
    for (queue.push(1); !queue.empty(); queue.pop()) {
        const int u = queue.front();
        queued[u] = false;
        for (const auto &[v, w] : edges[u]) {
            if (distance[u] + w >= distance[v]) continue;
            distance[v] = distance[u] + w;
            if (!queued[v]) queue.push(v);
            queued[v] = true;
        }
    }
    unsigned long long sum = 0;
    for (int u = 1; u <= n; u++) sum += distance[u];
    std::printf("%llu\n", sum);
}
