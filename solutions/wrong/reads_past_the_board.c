// expect: RE
// sanitize: yes
// Indexes an array of 101 before it tests for passing 100. The answers are right all the same.
#include <stdio.h>

static int jump[101], rolls[101], queue[101];

int main(void) {
    int ladders, snakes, start, end, head = 0, tail = 0;
    if (scanf("%d %d", &ladders, &snakes) != 2) return 1;
    while (scanf("%d %d", &start, &end) == 2) jump[start] = end;

    queue[tail++] = 1;
    while (head < tail) {
        const int cell = queue[head++];
        for (int landing = cell + 1; landing <= cell + 6; landing++) {
            const int rest = jump[landing] ? jump[landing] : landing;
            if (landing > 100 || rolls[rest]) continue;
            rolls[rest] = rolls[cell] + 1;
            queue[tail++] = rest;
        }
    }
    printf("%d\n", rolls[100]);
    return 0;
}
