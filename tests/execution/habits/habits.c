/* Does what its input names. The other files here do the same in their languages. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int depth(int n) {
    volatile char frame[32] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

__attribute__((noinline)) static void large_frame(void) {
    volatile char local[20 << 20];
    for (size_t i = 0; i < sizeof local; i += 4096) local[i] = 1;
}

int main(void) {
    char habit[16];
    if (scanf("%15s", habit) != 1) return 2;
    if (!strcmp(habit, "recurse")) {
        printf("%d\n", depth(1000000));
        large_frame();
    } else if (!strcmp(habit, "hog")) {
        volatile char *block = (char *)malloc(600 << 20);
        for (int i = 0; i < 600 << 20; i += 4096) block[i] = 1;
    } else if (!strcmp(habit, "flood")) {
        static char block[1 << 20];
        for (int i = 0; i < 200; i++) fwrite(block, 1, sizeof block, stdout);
    } else if (!strcmp(habit, "crash")) {
        fputs("gave up\n", stderr);
        abort();
    } else {
        puts(habit);
    }
    return 0;
}
