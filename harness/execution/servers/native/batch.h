/* The memory that the server shares with its worker: the child that runs many cases.
 *
 * Only one of the two uses it at a time, but for `start`. The worker pauses with SIGSTOP.
 */
#pragma once

#include "watch.h"

#define PAGE (4 * KB)
#define BATCH_BYTES (512 * KB)
/* A worker ends with the case that takes it past this size, to which a fork adds little. */
#define LARGEST_WORKER_BYTES (32 * MB)
#define REASON_BYTES 96

/* Some jobs, and the results of those that are done, laid out as in the protocol. */
struct batch {
    struct request request;
    uint64_t deadline_us;
    struct start start;
    uint32_t done, result_bytes;
    bool is_waiting, in_case;
    /* Output is written over that of earlier cases, and ends at the file's offset. Once the case
     * does more with its files than read and write the streams, the file is cut to size.
     */
    bool output_is_cut;
    char reason[REASON_BYTES]; /* Why the worker gave its case back, if it did. */
    char jobs[BATCH_BYTES], results[BATCH_BYTES];
};

static void cut_output(struct batch *batch) {
    if (!batch->output_is_cut)
        call(SYS_ftruncate, STDOUT_FILENO, call(SYS_lseek, STDOUT_FILENO, 0L, SEEK_CUR));
    batch->output_is_cut = true;
}

/* Ends the worker. The server runs the case again, in a fork. */
static _Noreturn void give_back(struct batch *batch, const char *reason) {
    append(batch->reason, reason);
    batch->in_case = false;
    quit();
}

/* Not memcpy, which the program may define, and whose settings an overrun may have changed. */
static void copy(void *to, const void *from, size_t size) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}
