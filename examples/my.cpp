// A wrong solution of Baekjoon 16928 that passes both samples. The README tests it.
#include <cstdio>
#include <queue>

int ladder[101], snake[101], rolls[101];
bool seen[101];
std::queue<int> waiting;

void visit(int cell, int count) {
    if (seen[cell]) return;
    seen[cell] = true;
    rolls[cell] = count;
    waiting.push(cell);
}

int main() {
    int n, m, from, to;
    scanf("%d %d", &n, &m);
    while (n--) scanf("%d %d", &from, &to), ladder[from] = to;
    while (m--) scanf("%d %d", &from, &to), snake[from] = to;

    visit(1, 0);
    while (!waiting.empty()) {
        int cell = waiting.front();
        waiting.pop();
        for (int next = cell + 1; next <= cell + 6 && next <= 100; next++) {
            if (snake[next]) continue;  // "A snake can never help."
            visit(ladder[next] ? ladder[next] : next, rolls[cell] + 1);
        }
    }
    printf("%d\n", rolls[100]);
}
