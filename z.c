__attribute__((noinline)) void dirty(void) { volatile int same_place = 7; }
__attribute__((noinline)) int total(int n) { volatile int s; s += n; return s; }
#include <stdio.h>
int n, a[8];
int main(void) { scanf("%d", &n);
dirty(); printf("%d", total(n));
}
