/* Its input names a habit. Each prints what it finds, and then leaves a mess for the next case. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define HABIT(name) __attribute__((noinline)) static void name(long n)

static int counter, table[2000] = {7};
static char huge[400 << 20];
static __thread int local_counter, local_seven = 7;

/* How many of the bytes at every `step` are set. Afterwards all of them are. */
static long soil(volatile char *bytes, long size, long step) {
    long found = 0;
    for (long i = 0; i < size; i += step) found += bytes[i] != 0, bytes[i] = 1;
    return found;
}

static long descend(long depth, int then_exit) {
    volatile char frame[200];
    long found = soil(frame, sizeof frame, 8);
    if (!depth && then_exit) exit(7);
    return depth ? descend(depth - 1, then_exit) + found : found;
}

static void goodbye(void) { puts("goodbye"); }
static void *in_thread(void *unused) { return counter++, unused; }
static void on_signal(int signal) { _exit(signal); }

HABIT(statics) { printf("%d %d %d", counter++, table[0]++, table[1999]++); }
HABIT(thread_locals) { printf("%d %d %d", local_counter++, local_seven++, errno), errno = 5; }
HABIT(randomness) { printf("%d %f", rand(), drand48()), srand(n); }
HABIT(library) {
    printf("%s %s", setlocale(LC_ALL, NULL), getenv("MARK") ?: "-");
    setenv("MARK", "left", 1), setlocale(LC_ALL, "C.UTF-8"), atexit(goodbye);
}
HABIT(dense_global) { printf("%ld", soil(huge, n, 512)); }
HABIT(sparse_global) { printf("%ld", soil(huge + 5, sizeof huge - 5, sizeof huge / n)); }
HABIT(read_global) { printf("%d", ((volatile char *)huge)[n]); }
HABIT(locals) {
    volatile char cells[n + (1 << 15)]; /* Its top holds what start-up left, which varies. */
    printf("%ld", soil(cells, n, 64));
}
HABIT(recursion) {
    volatile char past_start_up[n ? 1 << 15 : 1];
    printf("%ld", descend(n, 0) + (past_start_up[0] = 0));
}
HABIT(deep_exit) { printf("leaving"), descend(n, 1); }
HABIT(raw_exit) { printf("never flushed"), write(1, "written", 7), syscall(SYS_exit, n); }
HABIT(heap) {
    long found = 0;
    for (long i = 0; i < n; i++) found += soil(malloc(3000), 3000, 8);
    printf("%ld", found);
}
HABIT(trimmed_heap) {
    char *blocks[n];
    for (long i = 0; i < n; i++) soil(blocks[i] = malloc(3000), 3000, 8);
    for (long i = n; i--;) free(blocks[i]);
    printf("%ld", soil((char *)sbrk(1 << 16) + 4096, 1 << 15, 8));
}
HABIT(far_heap) { printf("%ld", soil((char *)sbrk(n) + n - 1, 1, 1)); }
HABIT(blocks) {
    char *block = malloc(n);
    printf("%ld", soil(block, n, 4096));
    printf(" %ld", soil(realloc(block, 3 * n), 3 * n, 4096));
    free(calloc(n, 1));
}
HABIT(heap_overrun) { soil((char *)sbrk(0) + n, 1, 1), puts("unnoticed"); }
HABIT(block_overrun) { printf("%ld", n), soil(malloc(24), n, 1); }
HABIT(global_overrun) { soil((char *)(table + n), 1, 1), puts("unnoticed"); }
HABIT(rounding) {
    volatile double one = 1;
    volatile long double long_one = 1;
    printf("%d %a %La", fetestexcept(FE_DIVBYZERO), one / 3, long_one / 3);
    fesetround(n ? FE_UPWARD : FE_DOWNWARD), one /= 0;
}
HABIT(unread) { printf("%d", getchar()); }
HABIT(all_input) {
    struct stat info;
    fstat(0, &info);
    char *text = mmap(NULL, info.st_size + 1, PROT_READ | PROT_WRITE, MAP_SHARED, 0, 0);
    printf("%ld %s", info.st_size, text);
    text[info.st_size] = 'x', write(0, "more", 4);
}
HABIT(output) { while (n--) putchar('a' + n % 26); }
HABIT(seeking) { printf("%ld %ld", lseek(1, 0, SEEK_END), lseek(1, n, SEEK_SET)); }
HABIT(reopened) {
    freopen("/dev/stdin", "r", stdin), freopen("/dev/stdout", n ? "a" : "w", stdout);
    printf("%d", getchar());
}
HABIT(missing_file) { printf("%d %d", !freopen("input.txt", "r", stdin), getchar()); }
HABIT(closed) { printf("%d", fcntl(2, F_GETFD)), fclose(stdin), fclose(stdout), fclose(stderr); }
HABIT(files) {
    printf("%d %d", open("note", O_CREAT | O_EXCL | O_WRONLY, 0600), dup(1));
    fflush(stdout), freopen("output.txt", "w", stdout), puts("lost");
}
HABIT(handlers) {
    printf("%d", signal(SIGSEGV, on_signal) == SIG_DFL), fflush(stdout);
    if (n) *(volatile int *)0 = 0;
}
HABIT(own_stack_handler) {
    sigaltstack(&(stack_t){.ss_sp = malloc(1 << 16), .ss_size = 1 << 16}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);
    *(volatile int *)0 = 0;
}
HABIT(spin) {
    printf("%d", clock() < CLOCKS_PER_SEC / 50);
    while (clock() < CLOCKS_PER_SEC / 40) continue;
}
HABIT(failed_assertion) { puts("so far"), fflush(stdout), abort(); }

/* These cannot be undone. */
HABIT(thread) {
    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL), pthread_join(thread, NULL);
    printf("%d", counter);
}
HABIT(limit) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files), printf("%d", files.rlim_cur == 50);
    files.rlim_cur = 50, setrlimit(RLIMIT_NOFILE, &files);
}
HABIT(timer) { printf("%d", alarm(100)); }
HABIT(mask) { printf("%d", sigblock(1 << (SIGUSR1 - 1))); }
HABIT(folder) { printf("%d", access("proc", F_OK)), chdir("/"); }
HABIT(append_mode) { printf("%d", fcntl(1, F_GETFL) & O_APPEND), fcntl(1, F_SETFL, O_APPEND); }
HABIT(command) { printf("%d", system("exit 3")); }
HABIT(protection) { huge[8192]++, mprotect((void *)((long)&huge[8192] & -4096), 4096, PROT_READ); }

/* These differ from run to run. */
HABIT(process) {
    char name[32] = "";
    readlink("/proc/self", name, sizeof name - 1), puts(name);
}
HABIT(seed_from_pid) { printf("%d", getpid()); }
HABIT(seed_from_clock) { printf("%ld", clock()); }

#define TRY(name) if (!strcmp(habit, #name)) name(n)

int main(void) {
    char habit[32];
    long n = 0;
    scanf("%31s %ld", habit, &n);
    TRY(statics); TRY(thread_locals); TRY(randomness); TRY(library); TRY(dense_global);
    TRY(sparse_global); TRY(read_global); TRY(locals); TRY(recursion); TRY(deep_exit);
    TRY(raw_exit); TRY(heap); TRY(trimmed_heap); TRY(blocks); TRY(heap_overrun);
    TRY(global_overrun); TRY(rounding); TRY(unread); TRY(all_input); TRY(output); TRY(seeking);
    TRY(reopened); TRY(missing_file); TRY(closed); TRY(files); TRY(handlers);
    TRY(own_stack_handler); TRY(spin); TRY(failed_assertion); TRY(thread); TRY(limit); TRY(timer);
    TRY(mask); TRY(folder); TRY(append_mode); TRY(command); TRY(protection); TRY(process);
    TRY(far_heap); TRY(block_overrun); TRY(seed_from_pid); TRY(seed_from_clock);
}
