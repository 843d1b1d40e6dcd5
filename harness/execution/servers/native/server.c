/* The fork server for C and C++, linked into a second copy of the program.
 *
 * It takes over before the program's first constructor, and returns once for each case, in a new
 * child. It has no global variable and exports no name: a program that reads past the end of an
 * array must find there what it finds when it is linked alone.
 */
#define _GNU_SOURCE

#include <sys/prctl.h>

#include "forking.h"
#include "watch.h"

#define ARGUMENT_BYTES MB
#define DEEPEST_FOLDER 16
#define STACK_BYTES ((uintptr_t)1 << 16) /* More than the server uses, and a whole number of pages. */

struct server {
    struct channel channel;
    int folder;
    struct cores cores;
    char **argv;
    char *arguments;
};

/* The lowest free descriptors are 0 and 1, so these become the standard streams. */
static void open_streams(const struct job *job) {
    must(syscall(SYS_memfd_create, "stream", 0));
    must(syscall(SYS_memfd_create, "stream", 0));
    write_all(STDIN_FILENO, job->data + job->argument_bytes, job->input_bytes);
    must(syscall(SYS_lseek, STDIN_FILENO, 0L, SEEK_SET));
}

static void close_streams(void) {
    syscall(SYS_close, STDIN_FILENO);
    syscall(SYS_close, STDOUT_FILENO);
}

/* The server was started with as many placeholders as each job has arguments. */
static void set_arguments(struct server *server, const struct job *job) {
    if (job->argument_bytes > ARGUMENT_BYTES) quit();
    char **slot = server->argv + 1;
    for (uint32_t offset = 0; offset < job->argument_bytes && *slot; slot++) {
        *slot = server->arguments + offset;
        offset = append(*slot, job->data + offset) + 1 - server->arguments;
    }
}

static void become_case(const struct server *server, uint64_t output_limit) {
    struct rlimit file_size = {output_limit + 1, output_limit + 1};
    syscall(SYS_prlimit64, 0, RLIMIT_FSIZE, &file_size, NULL);
    syscall(SYS_close, server->channel.socket);
    syscall(SYS_close, server->folder);
    run_on(&server->cores);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &(uint64_t){0}, NULL, sizeof(uint64_t));
}

/* Completes the reply's part for a case that has just started. False if the reply must end. */
static bool report(struct server *server, const struct request *request, long pid) {
    struct result *result = add_result(&server->channel);
    watch(pid, request, result);
    if (result->outcome == REFUSED) refuse(&server->channel, result, "it starts other processes");
    if (!for_each_entry(server->folder, remove_entry, DEEPEST_FOLDER))
        refuse(&server->channel, result, "it leaves files that are hard to remove");
    bool flooded = result->output_bytes > request->output_bytes;
    bool within_limits = !flooded && result->outcome == ENDED &&
                         result->cpu_us <= request->cpu_ms * 1000ull &&
                         result->peak_bytes <= request->memory_bytes;
    bool cut = flooded && result->output_bytes > EXCESS_SHOWN_BYTES;
    result->kept_bytes = cut ? EXCESS_SHOWN_BYTES : result->output_bytes;
    return add_output(&server->channel, STDOUT_FILENO, result->kept_bytes) && within_limits;
}

/* Returns only in a child, which goes on to be the program. */
static void serve(struct server *server) {
    for (;;) {
        const struct request *request = receive_request(&server->channel);
        uint64_t output_limit = request->output_bytes, deadline = now_us() + REPLY_US;
        struct job *job = first_job(request);
        bool room = true;
        stay_on_this_core();
        for (uint32_t left = request->jobs; left && room; left--, job = next_job(job)) {
            open_streams(job);
            set_arguments(server, job);
            long pid = must(fork());
            if (pid == 0) {
                become_case(server, output_limit);
                return;
            }
            room = report(server, request, pid) && now_us() < deadline;
            close_streams();
        }
        run_on(&server->cores); /* Between batches, the scheduler may find us a better core. */
        send_reply(&server->channel);
    }
}

__attribute__((noinline)) static void set_up_and_serve(char **argv) {
    int first_errno = errno;
    struct server server = {
        .channel = open_channel(must(syscall(SYS_dup, STDIN_FILENO))),
        .folder = must(open_folder(AT_FDCWD, ".")),
        .cores = allowed_cores(),
        .argv = argv,
        .arguments = reserve(ARGUMENT_BYTES),
    };
    hand_down_code();
    close_streams();
    syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
    syscall(SYS_prctl, PR_SET_DUMPABLE, 0L, 0L, 0L, 0L); /* Keeps cases out of our descriptors. */
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &(uint64_t){CHILD_ENDED_MASK}, NULL, sizeof(uint64_t));
    serve(&server);
    errno = first_errno;
}

/* An uninitialised local must hold what it holds in a cold run: what start-up left near the top of
 * the stack, and zeros further down. So the server works beyond a gap, and is wiped from there.
 * Returns where the gap ends.
 */
__attribute__((noinline)) static uintptr_t serve_beyond_gap(char **argv) {
    char gap[2 * STACK_BYTES];
    uintptr_t end = (uintptr_t)gap;
    set_up_and_serve(argv);
    __asm__ volatile("" : "+r"(end) : : "memory"); /* Keeps the gap from being optimised away. */
    return end;
}

/* Priorities up to 100 belong to the runtime libraries, and those above to the program. */
__attribute__((constructor(100))) static void take_over(int argc, char **argv) {
    (void)argc;
    uintptr_t used = (serve_beyond_gap(argv) & -STACK_BYTES) - STACK_BYTES;
    syscall(SYS_madvise, used, 2 * STACK_BYTES, MADV_DONTNEED);
}
