// A reference that starts as fast as a program can. It prints 0 if cell 100 is out of reach.
#include <cstdio>

int target[107], rolls[107], order[107] = {1};

int main() {
    int ladders, snakes, from, to, count = 1;
    if (std::scanf("%d %d", &ladders, &snakes) != 2) return 1;
    while (std::scanf("%d %d", &from, &to) == 2) target[from] = to;
    for (int i = 0; i < count; i++) {
        for (int die = 1; die <= 6; die++) {
            int cell = target[order[i] + die] ? target[order[i] + die] : order[i] + die;
            if (cell <= 100 && !rolls[cell]) {
                rolls[cell] = rolls[order[i]] + 1;
                order[count++] = cell;
            }
        }
    }
    std::printf("%d\n", rolls[100]);
}
