/* The server's side of restoring: handing jobs to a worker, and forking where that is better. */
#pragma once

#include "cases.h"
#include "worker.h"

#define WORTHWHILE_CASES 4 /* A worker that runs fewer has cost more than forks would have. */
#define MOST_FORKS_DUE 256
#define CASES_PER_GIVEN_BACK 8 /* With fewer, the program is refused. */

/* What the server knows of its workers. */
struct restorer {
    struct batch *batch;
    struct worker *worker;
    long pid; /* Of the worker, which has the server's standard streams. 0 if there is none. */
    struct request limits;
    uint64_t cases, cases_of_worker, given_back;
    uint32_t forks_due, next_forks_due;
};

/* Far from where the program's blocks will lie, so that an overrun meets what it meets cold. */
static uintptr_t far_place(int index) { return ((uintptr_t)1 << 45) + ((uintptr_t)index << 32); }

static void open_restorer(struct restorer *restorer, struct arguments *arguments,
                          const char *folder) {
    struct layout layout;
    read_layout(&layout);
    arguments->text = reserve(far_place(0), ARGUMENT_BYTES, MAP_PRIVATE);
    restorer->batch = reserve(far_place(1), sizeof(struct batch), MAP_SHARED);
    struct worker *worker = reserve(far_place(2), sizeof(struct worker), MAP_PRIVATE);
    copy(&worker->layout, &layout, sizeof layout);
    worker->arguments = *arguments;
    worker->effects.batch = restorer->batch;
    append(worker->effects.folder, folder);
    restorer->worker = worker;
}

/* Where workers keep ending early, more and more cases are forked before the next is tried. */
static void forget_worker(struct restorer *restorer) {
    if (restorer->cases_of_worker >= WORTHWHILE_CASES) restorer->next_forks_due = 0;
    restorer->forks_due = restorer->next_forks_due;
    restorer->next_forks_due = smaller(2 * restorer->forks_due + 1, MOST_FORKS_DUE);
    restorer->pid = restorer->cases_of_worker = 0;
}

static void end_worker(struct restorer *restorer) {
    if (!restorer->pid) return;
    call(SYS_kill, restorer->pid, SIGKILL);
    call(SYS_wait4, restorer->pid, NULL, 0, NULL);
    close_streams();
    forget_worker(restorer);
}

/* Puts as many jobs in the batch as fit, and returns their number. */
static uint32_t fill_batch(struct batch *batch, const struct server *server) {
    const char *first = (char *)server->job;
    struct job *end = server->job;
    uint32_t count = 0;
    for (; count < server->jobs_left && (char *)next_job(end) - first <= BATCH_BYTES; count++)
        end = next_job(end);
    copy(batch->jobs, first, (char *)end - first);
    batch->request = server->limits;
    batch->request.jobs = count;
    batch->deadline_us = server->deadline_us;
    batch->start.wall_us = now_us();
    batch->done = batch->result_bytes = 0;
    batch->is_waiting = batch->in_case = false;
    batch->reason[0] = '\0';
    return count;
}

/* The program could have written to the batch, so nothing in it is taken on trust. */
static void pass_on_results(struct restorer *restorer, struct server *server, uint32_t count) {
    const struct batch *batch = restorer->batch;
    uint32_t done = 0;
    size_t size = 0;
    for (; done < batch->done && done < count; done++) {
        const struct result *result = (struct result *)(batch->results + size);
        if (size + sizeof *result > BATCH_BYTES || result->outcome || result->error_bytes) quit();
        size += sizeof *result + result->kept_bytes;
        server->job = next_job(server->job);
    }
    if (size > BATCH_BYTES) quit();
    copy(add_results(&server->channel, done, size), batch->results, size);
    server->jobs_left -= done;
    restorer->cases += done;
    restorer->cases_of_worker += done;
}

/* Whether a fork would have ended as the worker did. */
static bool stands(const struct batch *batch, const struct result *end,
                   const struct request *limits) {
    bool in_time = end->cpu_us <= limits->cpu_ms * 1000ull &&
                   end->wall_us <= limits->wall_ms * 1000ull;
    bool killed_for_the_one_before = end->outcome == TIMED_OUT && in_time;
    bool over_by_earlier_cases = end->peak_bytes > limits->memory_bytes &&
                                 end->peak_bytes <= limits->memory_bytes + LARGEST_WORKER_BYTES;
    return batch->in_case && end->status != -SIGSYS && !killed_for_the_one_before &&
           !over_by_earlier_cases;
}

/* Answers the job that the worker ended on. */
static enum role finish_last_case(struct restorer *restorer, struct server *server,
                                  struct result end) {
    struct batch *batch = restorer->batch;
    if (stands(batch, &end, &server->limits)) {
        cut_output(batch);
        report(server, end);
        return SERVER;
    }
    close_streams();
    clear_up(server);
    if (!server->jobs_left) return SERVER;
    if (!run_forked(server, &end)) return CASE;
    /* What a case does on its way to a crash or a limit says little about the next. */
    bool is_likely_again = batch->reason[0] && end.status >= 0 && end.outcome == ENDED;
    batch->reason[REASON_BYTES - 1] = '\0';
    if (is_likely_again && ++restorer->given_back * CASES_PER_GIVEN_BACK > restorer->cases)
        refuse(&server->channel, batch->reason);
    report(server, end);
    return SERVER;
}

/* Answers some of the jobs that are left. */
static enum role run_restored(struct restorer *restorer, struct server *server) {
    struct batch *batch = restorer->batch;
    struct request *limits = &server->limits;
    /* A worker's limit on file size is fixed, and its peak may be above a new memory limit. */
    if (limits->output_bytes != restorer->limits.output_bytes ||
        limits->memory_bytes != restorer->limits.memory_bytes)
        end_worker(restorer);
    restorer->limits = *limits;
    uint32_t count = restorer->forks_due ? 0 : fill_batch(batch, server);
    if (count == 0) {
        end_worker(restorer);
        restorer->forks_due -= restorer->forks_due > 0;
        return answer_by_fork(server);
    }
    if (restorer->pid) {
        call(SYS_kill, restorer->pid, SIGCONT);
    } else {
        open_streams();
        batch->start.cpu_us = 0;
        if ((restorer->pid = fork_program(server)) == 0) {
            become_worker(restorer->worker);
            return WORKER;
        }
    }
    struct request roomier = *limits;
    roomier.memory_bytes += LARGEST_WORKER_BYTES;
    struct result end;
    bool ended = watch(restorer->pid, WUNTRACED, &batch->start, &roomier, &end);
    pass_on_results(restorer, server, count);
    if (!ended && !batch->is_waiting) end_worker(restorer); /* Someone else has paused it. */
    if (!ended) return SERVER;
    forget_worker(restorer);
    batch->in_case &= batch->done < count;
    return finish_last_case(restorer, server, end);
}
