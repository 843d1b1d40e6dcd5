// For each test, counts the primes among its values.
#include <cstdio>
#include <vector>

static std::vector<bool> sieve() {
    std::vector<bool> prime(100001, true);
    prime[1] = false;
    for (int p = 2; p * p <= 100000; p++)
        for (int multiple = p * p; prime[p] && multiple <= 100000; multiple += p) prime[multiple] = false;
    return prime;
}

int main() {
    int tests, n;
    for (std::scanf("%d", &tests); tests-- && std::scanf("%d", &n) == 1;) {
        const std::vector<bool> prime = sieve();
        int primes = 0;
        for (int value; n-- && std::scanf("%d", &value) == 1;) primes += prime[value];
        std::printf("%d\n", primes);
    }
}
