/* Holding a running case to its limits. */
#pragma once

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "protocol.h"

#define TICK_US 10000
#define CENSUS_US 100000
#define US_PER_CLOCK_TICK 10000
#define CHILD_ENDED_MASK (1ull << (SIGCHLD - 1))

struct process {
    long parent;
    uint64_t cpu_us, resident_bytes;
};

/* What /proc/NAME/stat says, or zeros if there is no such process. */
static struct process process_named(const char *name) {
    enum { PARENT = 4, USER_TICKS = 14, CHILDREN_SYSTEM_TICKS = 17, RESIDENT_PAGES = 24 };
    char text[512];
    append(append(append(text, "/proc/"), name), "/stat");
    int file = syscall(SYS_openat, AT_FDCWD, text, O_RDONLY);
    long size = syscall(SYS_read, file, text, sizeof text - 1);
    syscall(SYS_close, file);
    struct process process = {0};
    if (size <= 0) return process;
    text[size] = '\0';
    const char *at = text + size;
    while (at > text && *at != ')') at--; /* The second field is a name, which may hold spaces. */
    for (int field = 2; *at;) {
        if (*at++ != ' ') continue;
        field++;
        if (field == PARENT) process.parent = number_at(at);
        if (field >= USER_TICKS && field <= CHILDREN_SYSTEM_TICKS)
            process.cpu_us += number_at(at) * US_PER_CLOCK_TICK;
        if (field == RESIDENT_PAGES) process.resident_bytes = number_at(at) * getpagesize();
    }
    return process;
}

static struct process process_with(long pid) {
    char digits[24] = "", *first = digits + sizeof digits - 1;
    for (; pid; pid /= 10) *--first = '0' + pid % 10;
    return process_named(first);
}

/* False for a child of the case, and for an orphan of the case, which has passed to us. */
static bool is_no_offspring(int proc, const char *name, long case_pid) {
    (void)proc;
    long pid = number_at(name);
    if (pid == 0 || pid == case_pid) return true;
    long parent = process_named(name).parent;
    return parent != case_pid && parent != syscall(SYS_getpid);
}

static bool has_offspring(long pid) {
    int proc = open_folder(AT_FDCWD, "/proc");
    bool found = !for_each_entry(proc, is_no_offspring, pid);
    syscall(SYS_close, proc);
    return found;
}

static uint64_t output_bytes(void) {
    struct stat info;
    must(syscall(SYS_fstat, STDOUT_FILENO, &info));
    return info.st_size;
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

static uint64_t in_us(struct timeval time) { return time.tv_sec * 1000000ull + time.tv_usec; }

/* Waits for the case, stops it at a limit, and fills in its result. SIGCHLD must be blocked.
 *
 * Only the case's own process is measured, so the outcome is REFUSED if others last.
 */
static void watch(long pid, const struct request *limits, struct result *result) {
    uint64_t began = now_us(), census_at = CENSUS_US;
    struct rusage usage;
    int status;
    for (;;) {
        struct timespec tick = {0, TICK_US * 1000};
        syscall(SYS_rt_sigtimedwait, &(uint64_t){CHILD_ENDED_MASK}, NULL, &tick, sizeof(uint64_t));
        result->wall_us = now_us() - began;
        if (must(syscall(SYS_wait4, pid, &status, WNOHANG, &usage))) break;
        struct process process = process_with(pid);
        result->peak_bytes = larger(result->peak_bytes, process.resident_bytes);
        if (process.cpu_us / 1000 > limits->cpu_ms || result->wall_us / 1000 > limits->wall_ms)
            result->outcome = TIMED_OUT;
        if (result->wall_us >= census_at) {
            census_at = result->wall_us + CENSUS_US;
            if (has_offspring(pid)) result->outcome = REFUSED;
        }
        if (result->outcome != ENDED || result->peak_bytes > limits->memory_bytes ||
            output_bytes() > limits->output_bytes)
            syscall(SYS_kill, pid, SIGKILL);
    }
    result->status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    result->cpu_us = in_us(usage.ru_utime) + in_us(usage.ru_stime);
    result->peak_bytes = larger(result->peak_bytes, usage.ru_maxrss * 1024ull);
    result->output_bytes = output_bytes();
    if (syscall(SYS_wait4, -1, NULL, WNOHANG | __WALL, NULL) != -1) result->outcome = REFUSED;
}
