// A right solution, written the way most are.
#include <stdio.h>

int jump[101], rolls[101], cells[101];

int main(void) {
    int n, m, head = 0, tail = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int from, to; scanf("%d %d", &from, &to) == 2;) jump[from] = to;
    cells[tail++] = 1;
    while (head < tail) {
        int cell = cells[head++];
        for (int next = cell + 1; next <= cell + 6 && next <= 100; next++) {
            int end = jump[next] ? jump[next] : next;
            if (rolls[end]) continue;
            rolls[end] = rolls[cell] + 1;
            cells[tail++] = end;
        }
    }
    printf("%d\n", rolls[100]);
}
