/* Holding a running case to its limits. */
#pragma once

#include <signal.h>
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
    int file = call(SYS_openat, AT_FDCWD, text, O_RDONLY);
    long size = call(SYS_read, file, text, sizeof text - 1);
    call(SYS_close, file);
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
    return parent != case_pid && parent != call(SYS_getpid);
}

static bool has_offspring(long pid) {
    int proc = open_folder(AT_FDCWD, "/proc");
    bool found = !for_each_entry(proc, is_no_offspring, pid);
    call(SYS_close, proc);
    return found;
}

/* The two clocks as a case began. A process that runs many cases moves them on for each. */
struct start {
    uint64_t wall_us, cpu_us;
};

static uint64_t since(uint64_t now, const volatile uint64_t *then) {
    uint64_t began = *then; /* Read after `now`, so that no case is charged for the one before. */
    return larger(now, began) - began;
}

/* Waits for the case, stops it at a limit, and fills in `result`. SIGCHLD must be blocked.
 *
 * `options` may add WUNTRACED, and then false means that the process has only paused.
 * Only the case's own process is measured, so the outcome is REFUSED if others last.
 */
static bool watch(long pid, long options, const volatile struct start *start,
                  const struct request *limits, struct result *result) {
    uint64_t census_at = CENSUS_US;
    struct rusage usage;
    int status;
    *result = (struct result){0};
    for (bool killed = false;;) {
        struct timespec tick = {0, TICK_US * 1000};
        call(SYS_rt_sigtimedwait, &(uint64_t){CHILD_ENDED_MASK}, NULL, &tick, sizeof(uint64_t));
        result->wall_us = since(now_us(), &start->wall_us);
        if (must(call(SYS_wait4, pid, &status, WNOHANG | (killed ? 0 : options), &usage))) break;
        struct process process = process_with(pid);
        result->peak_bytes = larger(result->peak_bytes, process.resident_bytes);
        if (since(process.cpu_us, &start->cpu_us) / 1000 > limits->cpu_ms ||
            result->wall_us / 1000 > limits->wall_ms)
            result->outcome = TIMED_OUT;
        if (result->wall_us >= census_at) {
            census_at = result->wall_us + CENSUS_US;
            if (has_offspring(pid)) result->outcome = REFUSED;
        }
        result->output_bytes = size_of(STDOUT_FILENO);
        if (!within_limits(result, limits)) killed = call(SYS_kill, pid, SIGKILL) == 0;
    }
    if (WIFSTOPPED(status)) return false;
    result->status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    result->cpu_us = since(cpu_us_of(&usage), &start->cpu_us);
    result->peak_bytes = larger(result->peak_bytes, usage.ru_maxrss * 1024ull);
    if (call(SYS_wait4, -1, NULL, WNOHANG | __WALL, NULL) >= 0) result->outcome = REFUSED;
    return true;
}
