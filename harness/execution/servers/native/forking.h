/* Making forks cheap. No case can tell, and all of it may fail without harm. */
#pragma once

#include "system.h"

#define POPULATE_READ 22 /* MADV_POPULATE_READ, which older headers lack. */
#define MOST_SHARED_BYTES (4 * MB)

extern const char __executable_start[], __init_array_start[];

static void rewrite_byte(int memory, const volatile char *address) {
    char byte = *address;
    call(SYS_pwrite64, memory, &byte, 1L, address);
}

/* A fork copies the page table of a mapped file only if the file has been written to. Otherwise
 * each child faults the code and the constants back in, which takes longer than the copy.
 */
static void hand_down_code(void) {
#ifndef PRELOADED /* Then the code is another file's. */
    int memory = call(SYS_openat, AT_FDCWD, "/proc/self/mem", O_RDWR);
    rewrite_byte(memory, (const char *)hand_down_code);
    rewrite_byte(memory, "a constant");
    call(SYS_close, memory);
    size_t size = smaller(__init_array_start - __executable_start, MOST_SHARED_BYTES);
    call(SYS_madvise, __executable_start, size, POPULATE_READ);
#endif
}

struct cores {
    uint64_t bits[16];
};

static struct cores allowed_cores(void) {
    struct cores cores = {0};
    call(SYS_sched_getaffinity, 0, sizeof cores, &cores);
    return cores;
}

static void run_on(const struct cores *cores) {
    call(SYS_sched_setaffinity, 0, sizeof *cores, cores);
}

/* A child then starts where the caches are warm, and where we are about to sleep. */
static void stay_on_this_core(void) {
    struct cores cores = {0};
    unsigned core;
    if (call(SYS_getcpu, &core, NULL, NULL) != 0 || core >= 8 * sizeof cores) return;
    cores.bits[core / 64] = 1ull << core % 64;
    run_on(&cores);
}
