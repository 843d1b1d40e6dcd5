/* Joins sets, and says whether two items are in one. */
#include <stdio.h>

static int parent[200001];

static int find(int item) {
    return parent[item] ? find(parent[item]) : item;
}

int main(void) {
    int n, q, kind, u, v;
    scanf("%d %d", &n, &q);
    while (q-- && scanf("%d %d %d", &kind, &u, &v) == 3) {
        u = find(u), v = find(v);
        if (kind == 2) puts(u == v ? "YES" : "NO");
        else if (u != v) parent[u] = v;
    }
}
