// Counts the pairs of equal values.
#include <cstdio>
#include <map>
#include <unordered_map>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::unordered_map<long long, int> seen;
    long long pairs = 0;
    for (long long value; n-- && std::scanf("%lld", &value) == 1;) pairs += seen[value]++;
    std::printf("%lld\n", pairs);
}
