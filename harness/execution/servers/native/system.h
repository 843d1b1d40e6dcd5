/* What the server needs from Linux.
 *
 * Programs define their own `read`, `kill` or `time`, and the linker would hand us those. So all
 * goes through `call`, which also leaves the C library's heap and streams untouched.
 */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define KB (1 << 10)
#define MB (1 << 20)
/* The server is compiled at -O0, which takes a third of the time. */
#define OPTIMISED __attribute__((optimize(1)))

/* `call` makes a system call, and is negative if that fails. */
#ifdef __x86_64__
/* With an instruction of our own, so that a seccomp filter can tell us from the program. */
__attribute__((visibility("hidden"))) long call(long number, ...) __asm__("ojstress.call");
__attribute__((visibility("hidden"))) extern const char call_end[] __asm__("ojstress.call_end");
__asm__(".pushsection .text\n"
        "ojstress.call:\n"
        "    mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
        "    mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9\n"
        "    syscall\n"
        "ojstress.call_end:\n"
        "    ret\n"
        ".popsection");
#else
#define call syscall
#endif

/* The client has gone, or we cannot go on. The launcher clears up. */
static _Noreturn void quit(void) {
    for (;;) call(SYS_exit_group, 0);
}

static long must(long result) {
    if (result < 0) quit();
    return result;
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t now_us(void) {
    struct timespec now;
    call(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

static uint64_t cpu_us_of(const struct rusage *usage) {
    uint64_t seconds = usage->ru_utime.tv_sec + usage->ru_stime.tv_sec;
    return seconds * 1000000 + usage->ru_utime.tv_usec + usage->ru_stime.tv_usec;
}

static uint64_t size_of(int file) {
    struct stat info;
    must(call(SYS_fstat, file, &info));
    return info.st_size;
}

/* Address space that costs nothing until it is touched, at `place` if that is free. */
static void *reserve(uintptr_t place, size_t size, long sharing) {
    long flags = sharing | MAP_ANONYMOUS | MAP_NORESERVE;
    return (void *)must(call(SYS_mmap, place, size, PROT_READ | PROT_WRITE, flags, -1L, 0L));
}

/* The same, but absent from the cases: they cannot read it, and no fork pays for it. */
static void *reserve_hidden(size_t size) {
    void *memory = reserve(0, size, MAP_PRIVATE);
    must(call(SYS_madvise, memory, size, MADV_DONTFORK));
    return memory;
}

static void write_all(int file, const char *data, size_t size) {
    for (const char *end = data + size; data < end;)
        data += must(call(SYS_write, file, data, end - data));
}

static char *append(char *end, const char *text) {
    while (*text) *end++ = *text++;
    *end = '\0';
    return end;
}

/* What follows `prefix` in `text`, or NULL if it starts otherwise. */
static const char *after(const char *prefix, const char *text) {
    while (*prefix)
        if (*prefix++ != *text++) return NULL;
    return text;
}

static uint64_t number_at(const char *text) {
    uint64_t number = 0;
    while (*text >= '0' && *text <= '9') number = 10 * number + (*text++ - '0');
    return number;
}

struct entry {
    uint64_t inode, offset;
    uint16_t size;
    uint8_t type;
    char name[];
};

/* Calls `visit` on a folder's entries, but for . and .., for as long as it returns true. */
static bool for_each_entry(int folder, bool visit(int folder, const char *name, long), long datum) {
    _Alignas(struct entry) char entries[512];
    long size;
    call(SYS_lseek, folder, 0L, SEEK_SET);
    while ((size = call(SYS_getdents64, folder, entries, sizeof entries)) > 0) {
        for (char *next = entries; next < entries + size; next += ((struct entry *)next)->size) {
            const char *name = ((struct entry *)next)->name;
            bool dots = name[0] == '.' && !name[name[1] == '.' ? 2 : 1];
            if (!dots && !visit(folder, name, datum)) return false;
        }
    }
    return size == 0;
}

static int open_folder(int parent, const char *name) {
    return call(SYS_openat, parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
}

/* Removes a file, or a folder that is nested no more than `depth` deep. */
static bool remove_entry(int parent, const char *name, long depth) {
    if (call(SYS_unlinkat, parent, name, 0) == 0) return true;
    if (depth == 0) return false;
    int folder = open_folder(parent, name);
    for_each_entry(folder, remove_entry, depth - 1);
    call(SYS_close, folder);
    return call(SYS_unlinkat, parent, name, AT_REMOVEDIR) == 0;
}

static bool empty_folder(int folder) {
    enum { DEEPEST_FOLDER = 16 };
    return for_each_entry(folder, remove_entry, DEEPEST_FOLDER);
}
