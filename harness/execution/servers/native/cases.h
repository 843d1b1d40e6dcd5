/* Running a case in a fork of its own, and reporting on a child that has ended. */
#pragma once

#include "forking.h"
#include "watch.h"

/* What a process is to go on as, on return from a function that may fork. */
enum role { SERVER, CASE, WORKER };

struct server {
    struct channel channel;
    int folder;
    struct cores cores;
    struct arguments arguments;
    struct request limits;
    struct job *job; /* The next to be answered. */
    uint32_t jobs_left;
    uint64_t deadline_us;
};

/* The lowest free descriptors are 0 and 1, so these become the standard streams. */
static void open_streams(void) {
    must(call(SYS_memfd_create, "stream", 0));
    must(call(SYS_memfd_create, "stream", 0));
}

static void close_streams(void) {
    call(SYS_close, STDIN_FILENO);
    call(SYS_close, STDOUT_FILENO);
}

/* As fork, but the child is left with nothing of the server's. */
static long fork_program(const struct server *server) {
    long pid = must(fork());
    if (pid) return pid;
    struct rlimit file_size;
    call(SYS_prlimit64, 0, RLIMIT_FSIZE, NULL, &file_size);
    file_size.rlim_cur = server->limits.output_bytes + 1;
    call(SYS_prlimit64, 0, RLIMIT_FSIZE, &file_size, NULL);
    call(SYS_close, server->channel.socket);
    call(SYS_close, server->folder);
    run_on(&server->cores);
    call(SYS_rt_sigprocmask, SIG_SETMASK, &(uint64_t){0}, NULL, sizeof(uint64_t));
    return 0;
}

/* Runs the next job, and fills in `result`. False in the child, which is to be the program. */
static bool run_forked(struct server *server, struct result *result) {
    const struct job *job = server->job;
    open_streams();
    write_all(STDIN_FILENO, job->data + job->argument_bytes, job->input_bytes);
    must(call(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET));
    set_arguments(server->arguments, job);
    long pid = fork_program(server);
    return pid && watch(pid, 0, &(struct start){now_us()}, &server->limits, result);
}

static void clear_up(struct server *server) {
    if (!empty_folder(server->folder))
        refuse(&server->channel, "it leaves files that are hard to remove");
}

/* Answers the next job, whose process has ended. The reply may have to end with it. */
static void report(struct server *server, struct result result) {
    if (result.outcome == REFUSED) refuse(&server->channel, "it starts other processes");
    clear_up(server);
    result.output_bytes = size_of(STDOUT_FILENO);
    bool flooded = result.output_bytes > server->limits.output_bytes;
    bool cut = flooded && result.output_bytes > EXCESS_SHOWN_BYTES;
    result.kept_bytes = cut ? EXCESS_SHOWN_BYTES : result.output_bytes;
    *(struct result *)add_results(&server->channel, 1, sizeof result) = result;
    bool fits = add_output(&server->channel, STDOUT_FILENO, result.kept_bytes);
    close_streams();
    server->job = next_job(server->job);
    server->jobs_left = fits && within_limits(&result, &server->limits) ? server->jobs_left - 1 : 0;
}

static enum role answer_by_fork(struct server *server) {
    struct result result;
    if (!run_forked(server, &result)) return CASE;
    report(server, result);
    return SERVER;
}
