// Dijkstra's algorithm: the sum of the distances from vertex 1, modulo 2^64.
#include <cstdio>
#include <queue>
#include <vector>

using Entry = std::pair<long long, int>;

int main() {
    int n, m;
    if (std::scanf("%d %d", &n, &m) != 2) return 1;
    std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
    for (int u, v, w; m-- && std::scanf("%d %d %d", &u, &v, &w) == 3;) {
        edges[u].push_back({v, w});
        edges[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, 1LL << 60);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> queue;
    for (queue.push({distance[1] = 0, 1}); !queue.empty();) {
        const auto [known, u] = queue.top();
        queue.pop();
        for (const auto &[v, w] : edges[u])
            if (known + w < distance[v]) queue.push({distance[v] = known + w, v});
    }
    unsigned long long sum = 0;
    for (int u = 1; u <= n; u++) sum += distance[u];
    std::printf("%llu\n", sum);
}
