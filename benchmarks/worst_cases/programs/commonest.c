/* For each test, how often its commonest value occurs. */
#include <stdio.h>
#include <string.h>

static int count[1000001], a[200000];

int main(void) {
    int tests, n = 0;
    for (scanf("%d", &tests); tests--;) {
        memset(count, 0, sizeof count);
        int most = 0;
        scanf("%d", &n);
        for (int i = 0; i < n && scanf("%d", a + i) == 1; i++)
            if (++count[a[i]] > most) most = count[a[i]];
        printf("%d\n", most);
    }
}
