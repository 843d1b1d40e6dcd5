/* The system calls that the filter stops: making those that can be undone, and undoing them. */
#pragma once

#include "signals.h"
#include "snapshot.h"

#define FIRST_SPARE_FILE 253 /* Here the worker keeps copies of the three standard streams. */
#define PATH_BYTES (4 * KB)
#define START_UP_NS 1000000
#define STATX_CALL 332 /* SYS_statx, which older headers lack. */

/* What the running case has done outside the snapshot. */
struct effects {
    struct batch *batch;
    struct heap *heap;
    struct signals signals;
    struct spans blocks;
    long highest_file;
    bool created_files;
    char folder[PATH_BYTES]; /* A copy of $TMPDIR, which the program cannot change. */
};

static long make(long number, const long *with) {
    return call(number, with[0], with[1], with[2], with[3], with[4], with[5]);
}

static char *end_of(long start, long size) { return page_above((char *)start + size); }

/* Blocks stay listed once they are freed: nothing else comes to lie there. */
static long noted_block(struct effects *effects, long address, long size) {
    if (address < 0) return address;
    char *start = (char *)address, *end = end_of(address, size);
    struct spans *blocks = &effects->blocks;
    for (struct span *block = blocks->at; block < blocks->at + blocks->count; block++) {
        if (end < block->start || block->end < start) continue;
        if (start < block->start) block->start = start;
        if (end > block->end) block->end = end;
        return address;
    }
    if (!add_span(blocks, start, end)) give_back(effects->batch, "it maps a great many blocks");
    return address;
}

static bool is_in_block(const struct effects *effects, long start, long size) {
    FOR_EACH(block, &effects->blocks)
        if (block->start <= (char *)start && end_of(start, size) <= block->end) return true;
    return false;
}

static long noted_file(struct effects *effects, long file) {
    if (file >= FIRST_SPARE_FILE) give_back(effects->batch, "it opens a great many files");
    if (file > effects->highest_file) effects->highest_file = file;
    return file;
}

/* Counts from the case's start. A start-up that varies is added, as generators seed from that. */
static long read_cpu_clock(const struct start *start, struct timespec *time) {
    long status = call(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, time);
    if (status < 0) return status;
    uint64_t ns = time->tv_sec * 1000000000ull + time->tv_nsec - start->cpu_us * 1000;
    ns += (start->wall_us * 0x9e3779b97f4a7c15 >> 32) % START_UP_NS;
    *time = (struct timespec){ns / 1000000000, ns % 1000000000};
    return 0;
}

static const char *reason_against(long number, const long *with) {
    enum { CLONE3 = 435, THREAD_FLAG = 0x10000 };
    switch (number) {
    case SYS_rt_sigaction:
        if (with[0] == FIRST_THREAD_SIGNAL || with[0] == FIRST_THREAD_SIGNAL + 1)
            return "it starts a thread";
        /* fall through */
    case SYS_rt_sigprocmask: case SYS_alarm: case SYS_setitimer:
        return "it uses signals or runs a command";
    case SYS_clone:
        return with[0] & THREAD_FLAG ? "it starts a thread" : "it starts another process";
    case CLONE3: case SYS_fork: case SYS_vfork: case SYS_execve: case SYS_pipe: case SYS_pipe2:
        return "it starts another process or a thread";
    case SYS_getpid:
        return "it asks for its process id";
    case SYS_getrusage: case SYS_times:
        return "it asks what its process has used";
    case SYS_prlimit64: case SYS_setrlimit:
        return "it changes its own limits";
    case SYS_mmap: case SYS_mremap: case SYS_munmap: case SYS_mprotect: case SYS_madvise:
        return "it changes how its memory is mapped";
    default:
        return "it makes a system call that cannot be undone";
    }
}

/* The result of a call that the program tried to make. Gives the case back if it would last. */
static long make_for_program(struct effects *effects, long number, const long *with) {
    struct batch *batch = effects->batch;
    int first = with[0], second = with[1];
    long result;
    switch (number) {
    case SYS_clock_gettime:
        if (first == CLOCK_PROCESS_CPUTIME_ID || first == CLOCK_THREAD_CPUTIME_ID)
            return read_cpu_clock(&batch->start, (struct timespec *)with[1]);
        if (first < 0) break; /* Another name for a CPU clock. */
        /* fall through */
    case SYS_time: case SYS_gettimeofday: case SYS_clock_getres: case SYS_nanosleep:
    case SYS_clock_nanosleep: case SYS_sched_yield: case SYS_sched_getaffinity: case SYS_poll:
    case SYS_stat: case SYS_lstat: case SYS_access: case SYS_readlink: case SYS_getcwd:
    case SYS_sysinfo: case SYS_uname: case SYS_getrlimit: case SYS_getuid: case SYS_gettid:
    case STATX_CALL:
        return make(number, with);
    case SYS_prlimit64:
        if ((result = make(number, with)) < 0 || !with[2]) return result;
        break;

    case SYS_rt_sigaction:
        if (first < 1 || first >= FIRST_THREAD_SIGNAL || first == SIGSYS) break;
        return change_action(&effects->signals, first, (void *)with[1], (void *)with[2]);
    case SYS_rt_sigprocmask:
        abort_if_begun(&effects->signals, first, (uint64_t *)with[1]);
        break;
    case SYS_sigaltstack:
        return imitate_sigaltstack((stack_t *)with[1]);

    case SYS_brk:
        return imitate_brk(effects->heap, (char *)with[0], batch);
    case SYS_mmap:
        if (with[0] || with[3] & (MAP_FIXED | MAP_GROWSDOWN)) break;
        if (!(with[3] & MAP_ANONYMOUS)) cut_output(batch);
        return noted_block(effects, make(number, with), with[1]);
    case SYS_mremap:
        if (with[3] & ~MREMAP_MAYMOVE || !is_in_block(effects, with[0], with[1])) break;
        return noted_block(effects, make(number, with), with[2]);
    case SYS_munmap: case SYS_mprotect: case SYS_madvise:
        if (!is_in_block(effects, with[0], with[1])) break;
        return make(number, with);

    case SYS_open: case SYS_openat:
        cut_output(batch);
        effects->created_files |= (with[number == SYS_open ? 1 : 2] & O_CREAT) != 0;
        return noted_file(effects, make(number, with));
    case SYS_dup: case SYS_dup2: case SYS_dup3:
        cut_output(batch);
        return noted_file(effects, make(number, with));
    case SYS_fcntl:
        if (second != F_GETFL && second != F_GETFD) break;
        /* fall through */
    case SYS_read: case SYS_readv: case SYS_pread64: case SYS_write: case SYS_writev:
    case SYS_pwrite64: case SYS_lseek: case SYS_close: case SYS_fsync: case SYS_fadvise64:
        if (first >= FIRST_SPARE_FILE) return -EBADF;
        cut_output(batch);
        return make(number, with);
    }
    give_back(batch, reason_against(number, with));
}

static bool keep_spare_streams(void) {
    for (int file = 0; file < 3; file++)
        if (call(SYS_dup2, file, FIRST_SPARE_FILE + file) < 0) return false;
    return true;
}

/* False if something is left. */
static bool undo_effects(struct effects *effects) {
    FOR_EACH(block, &effects->blocks) call(SYS_munmap, block->start, block->end - block->start);
    effects->blocks.count = 0;
    undo_actions(&effects->signals);
    if (!effects->batch->output_is_cut) return true;
    for (int file = 0; file < 3; file++) must(call(SYS_dup2, FIRST_SPARE_FILE + file, file));
    while (effects->highest_file > 2) call(SYS_close, effects->highest_file--);
    if (!effects->created_files) return true;
    effects->created_files = false;
    int folder = open_folder(AT_FDCWD, effects->folder);
    bool emptied = empty_folder(folder);
    call(SYS_close, folder);
    return emptied;
}
