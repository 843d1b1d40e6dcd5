/* Answers queries for the sum of a range. */
#include <stdio.h>

static long long a[200001], before[200002];

int main(void) {
    int n, q, l, r;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n && scanf("%lld", a + i) == 1; i++) before[i + 1] = before[i] + a[i];
    while (q-- && scanf("%d %d", &l, &r) == 2) {
        long long sum = 0;
        for (int i = l; i <= r; i++) sum += a[i];
        printf("%lld\n", sum);
    }
}
