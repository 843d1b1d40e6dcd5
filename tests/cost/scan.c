// Quadratic only where the values fall.
#include <stdio.h>
int n, a[200000];
int main(void) {
    long sum = 0;
    scanf("%d", &n);
    for (int i = 0, j; i < n && scanf("%d", a + i) == 1; i++) {
        for (j = i; j && a[j - 1] > a[i]; j--);
        sum += j;
    }
    printf("%ld\n", sum);
}
