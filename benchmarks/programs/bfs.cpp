// A right solution, written the way most are.
#include <iostream>
#include <queue>
using namespace std;

int jump[101], rolls[101];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < n + m; i++) {
        int from, to;
        cin >> from >> to;
        jump[from] = to;
    }
    queue<int> cells;
    cells.push(1);
    while (!cells.empty()) {
        int cell = cells.front();
        cells.pop();
        for (int next = cell + 1; next <= cell + 6 && next <= 100; next++) {
            int end = jump[next] ? jump[next] : next;
            if (rolls[end]) continue;
            rolls[end] = rolls[cell] + 1;
            cells.push(end);
        }
    }
    cout << rolls[100] << '\n';
}
