// Sorts with Hoare's partition, which equal values do not slow down.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

static int a[200000];

static void sort(int low, int high) {
    if (low >= high) return;
    const int pivot = a[low];
    int i = low, j = high;
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    sort(low, j);
    sort(i, high);
}

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (std::scanf("%d", a + i) != 1) return 1;
    sort(0, n - 1);
    for (int i = 0; i < n; i++) std::printf("%d\n", a[i]);
}
