/* The worker: a child of the server that runs case after case, and is restored between them.
 *
 * All of it runs in the handler of SIGSYS, on a stack of its own. The first signal takes the
 * snapshot, the signal's frame included. When the program tries to exit, both are put back, so the
 * handler returns to before the first constructor, with each register and the floating-point mode
 * as they were. After a crash or at a limit, the worker ends as a fork for that case would have.
 */
#pragma once

#include <ucontext.h>

#include "effects.h"
#include "filter.h"

#define SNAPSHOT_CALL 0xffff /* No system call has this number. */

/* All that the worker knows. It lies outside the snapshot. */
struct worker {
    char stack[128 * KB]; /* First, as the signal's frame tells the handler where its stack is. */
    char frame[32 * KB];
    size_t frame_bytes;
    struct layout layout;
    struct arguments arguments;
    struct effects effects;
    struct job *job;
    uint64_t input_bytes, peak_bytes, reported_peak_bytes;
    long faults;
    struct snapshot snapshot;
};

/* Reads the clocks for a case that ends, and for the next. Returns the case's page faults. */
static long take_readings(struct worker *worker, struct start *now) {
    struct rusage usage;
    call(SYS_getrusage, RUSAGE_SELF, &usage);
    *now = (struct start){now_us(), cpu_us_of(&usage)};
    long earlier = worker->faults;
    worker->faults = usage.ru_minflt + usage.ru_majflt;
    worker->peak_bytes = usage.ru_maxrss * 1024ull;
    return worker->faults - earlier;
}

static void wait_for_jobs(struct worker *worker) {
    struct batch *batch = worker->effects.batch;
    batch->is_waiting = true;
    while (batch->is_waiting) call(SYS_kill, call(SYS_getpid), SIGSTOP);
    worker->job = (struct job *)batch->jobs;
    take_readings(worker, &batch->start);
}

static void begin_case(struct worker *worker) {
    struct batch *batch = worker->effects.batch;
    if (batch->done == batch->request.jobs || batch->result_bytes > BATCH_BYTES / 2 ||
        (batch->done && batch->start.wall_us > batch->deadline_us))
        wait_for_jobs(worker);
    const struct job *job = worker->job;
    long size = job->input_bytes;
    if (size < worker->input_bytes || batch->output_is_cut)
        must(call(SYS_ftruncate, STDIN_FILENO, size));
    if (size && call(SYS_pwrite64, STDIN_FILENO, job->data + job->argument_bytes, size, 0L) != size)
        quit();
    call(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET);
    call(SYS_lseek, STDOUT_FILENO, 0L, SEEK_SET);
    set_arguments(worker->arguments, job);
    worker->input_bytes = size;
    batch->output_is_cut = false;
    batch->in_case = true;
}

static void end_case(struct worker *worker, int status) {
    struct batch *batch = worker->effects.batch;
    struct start now;
    long faults = take_readings(worker, &now);
    bool undone = undo_effects(&worker->effects);
    uint64_t size = batch->output_is_cut ? size_of(STDOUT_FILENO)
                                         : call(SYS_lseek, STDOUT_FILENO, 0L, SEEK_CUR);
    struct result *result = (struct result *)(batch->results + batch->result_bytes);
    *result = (struct result){
        .status = status & 0xff,
        .cpu_us = since(now.cpu_us, &batch->start.cpu_us),
        .wall_us = since(now.wall_us, &batch->start.wall_us),
        /* The peak is the process's, so it is known only for a case that raises it. */
        .peak_bytes = worker->peak_bytes > worker->reported_peak_bytes ? worker->peak_bytes : 0,
        .output_bytes = size,
        .kept_bytes = size,
    };
    if (!undone || !within_limits(result, &batch->request) ||
        result->wall_us / 1000 > batch->request.wall_ms ||
        result->peak_bytes > LARGEST_WORKER_BYTES || is_too_large_to_keep(worker->effects.heap) ||
        batch->result_bytes + sizeof *result + size > BATCH_BYTES)
        call(SYS_exit_group, status);
    batch->in_case = false;
    if (size && call(SYS_pread64, STDOUT_FILENO, result + 1, size, 0L) != size) quit();
    batch->result_bytes += sizeof *result + size;
    batch->done++;
    worker->reported_peak_bytes = worker->peak_bytes;
    worker->job = next_job(worker->job);

    restore_snapshot(&worker->snapshot, faults);
    /* That may have taken a while, which is no case's doing. */
    if (faults) take_readings(worker, &now);
    batch->start = now;
}

static void prepare_first_case(struct worker *worker) {
    struct batch *batch = worker->effects.batch;
    if (!take_snapshot(&worker->snapshot, &worker->layout))
        give_back(batch, "it has megabytes of initialised global data");
    worker->job = (struct job *)batch->jobs;
    if (!take_readings(worker, &batch->start))
        give_back(batch, "this system does not count page faults");
}

static void on_system_call(int signal, siginfo_t *info, void *context) {
    ucontext_t *frame = context;
    struct worker *worker = frame->uc_stack.ss_sp;
    size_t frame_bytes = worker->stack + sizeof worker->stack - (char *)frame;
    greg_t *registers = frame->uc_mcontext.gregs;
    long number = info->si_arch == X86_64 ? info->si_syscall : -1;
    if (!worker->job) {
        copy(worker->frame, frame, worker->frame_bytes = frame_bytes);
        prepare_first_case(worker);
        begin_case(worker);
    } else if (number == SYS_exit_group || number == SYS_exit) {
        /* From within a handler of the program's that shares our stack, there is no way back. */
        if (frame_bytes != worker->frame_bytes) call(SYS_exit_group, registers[REG_RDI]);
        end_case(worker, registers[REG_RDI]);
        begin_case(worker);
        copy(frame, worker->frame, frame_bytes);
    } else {
        long with[] = {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX],
                       registers[REG_R10], registers[REG_R8],  registers[REG_R9]};
        registers[REG_RAX] = make_for_program(&worker->effects, number, with);
    }
}

/* A handler returns to here, and the kernel then loads the registers from the signal's frame. */
__attribute__((visibility("hidden"))) void leave_handler(void) __asm__("ojstress.leave_handler");
__asm__(".pushsection .text\n"
        "ojstress.leave_handler: mov $15, %eax; syscall\n" /* rt_sigreturn */
        ".popsection");

/* The next system call of the process, which should be `begin_cases`, takes the snapshot. */
static void become_worker(struct worker *worker) {
    enum { HAS_RESTORER = 0x04000000 };
    long flags = SA_SIGINFO | SA_ONSTACK | HAS_RESTORER;
    struct action action = {on_system_call, flags, leave_handler, .mask = -1};
    stack_t stack = {.ss_sp = worker->stack, .ss_size = sizeof worker->stack};
    worker->effects.heap = &worker->snapshot.heap;
    /* With huge pages, memory could come in without a page fault. */
    bool ready = worker->layout.is_whole && keep_spare_streams() &&
                 open_heap(worker->effects.heap, worker->effects.batch->request.memory_bytes) &&
                 call(SYS_prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L) == 0 &&
                 call(SYS_sigaltstack, &stack, NULL) == 0 && set_action(SIGSYS, &action, NULL) == 0;
    if (!ready || !install_filter())
        give_back(worker->effects.batch, "this system does not let a process be restored");
}

/* Returns once for each case. */
#define begin_cases()                                                           \
    do {                                                                        \
        long number = SNAPSHOT_CALL;                                            \
        __asm__ volatile("syscall" : "+a"(number) : : "rcx", "r11", "memory"); \
    } while (0)
