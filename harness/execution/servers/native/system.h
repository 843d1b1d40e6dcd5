/* What the server needs from Linux.
 *
 * Programs define their own `read`, `kill` or `time`, and the linker would hand us those. So all
 * goes through `syscall`, which also leaves the C library's heap and streams untouched.
 */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define MB (1 << 20)

/* The client has gone, or we cannot go on. The launcher clears up. */
static _Noreturn void quit(void) {
    for (;;) syscall(SYS_exit_group, 0);
}

static long must(long result) {
    if (result == -1) quit();
    return result;
}

static uint64_t now_us(void) {
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

/* Address space that costs nothing until it is touched. */
static void *reserve(size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    return (void *)must(syscall(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, flags, -1L, 0L));
}

/* The same, but absent from the cases: they cannot read it, and no fork pays for it. */
static void *reserve_hidden(size_t size) {
    void *memory = reserve(size);
    must(syscall(SYS_madvise, memory, size, MADV_DONTFORK));
    return memory;
}

static void write_all(int file, const char *data, size_t size) {
    for (const char *end = data + size; data < end;)
        data += must(syscall(SYS_write, file, data, end - data));
}

static char *append(char *end, const char *text) {
    while (*text) *end++ = *text++;
    *end = '\0';
    return end;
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
    syscall(SYS_lseek, folder, 0L, SEEK_SET);
    while ((size = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0) {
        for (char *next = entries; next < entries + size; next += ((struct entry *)next)->size) {
            const char *name = ((struct entry *)next)->name;
            bool dots = name[0] == '.' && !name[name[1] == '.' ? 2 : 1];
            if (!dots && !visit(folder, name, datum)) return false;
        }
    }
    return size == 0;
}

static int open_folder(int parent, const char *name) {
    return syscall(SYS_openat, parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
}

/* Removes a file, or a folder that is nested no more than `depth` deep. */
static bool remove_entry(int parent, const char *name, long depth) {
    if (syscall(SYS_unlinkat, parent, name, 0) == 0) return true;
    if (depth == 0) return false;
    int folder = open_folder(parent, name);
    for_each_entry(folder, remove_entry, depth - 1);
    syscall(SYS_close, folder);
    return syscall(SYS_unlinkat, parent, name, AT_REMOVEDIR) == 0;
}
