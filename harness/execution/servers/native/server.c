/* The warm server for compiled programs, linked into a second copy of one, or preloaded.
 *
 * It takes over before the program's first constructor, and returns once for each case: in a new
 * child, or with OJSTRESS_RESTORE in a worker that has been restored. It has no global variable and
 * exports no name: a program that reads past the end of an array must find there what it finds when
 * it is linked alone.
 */
#define _GNU_SOURCE

#include <sys/prctl.h>

#include "cases.h"

#ifdef __x86_64__
#include "restoring.h"
#else /* The client does not ask for it. */
struct restorer {};
#define open_restorer(restorer, arguments, folder) quit()
#define run_restored(restorer, server) SERVER
#define begin_cases()
#endif

extern char **__environ;

#define STACK_BYTES ((uintptr_t)64 * KB) /* More than the server uses, in whole pages. */

/* The entry of the environment that starts with `prefix`, or else its last, which is NULL. */
static char **variable(const char *prefix) {
    char **entry = __environ;
    while (*entry && !after(prefix, *entry)) entry++;
    return entry;
}

/* Removes a variable from the environment. False if there is none. */
static bool take_variable(const char *prefix) {
    char **entry = variable(prefix);
    bool found = *entry;
    for (; *entry; entry++) entry[0] = entry[1];
    return found;
}

/* Returns only in a child, which goes on to be the program. */
static enum role serve(struct server *server, struct restorer *restorer) {
    for (;;) {
        const struct request *request = receive_request(&server->channel);
        server->limits = *request;
        server->job = first_job(request);
        server->jobs_left = request->jobs;
        server->deadline_us = now_us() + REPLY_US;
        stay_on_this_core();
        do {
            enum role role = restorer ? run_restored(restorer, server) : answer_by_fork(server);
            if (role != SERVER) return role;
        } while (server->jobs_left && has_room(&server->channel, 0) &&
                 now_us() < server->deadline_us);
        run_on(&server->cores); /* Between batches, the scheduler may find us a better core. */
        send_reply(&server->channel);
    }
}

__attribute__((noinline)) static enum role set_up_and_serve(char **argv) {
    /* A program may start its own file again, as some do after raising their stack limit. */
    if (!take_variable("OJSTRESS_SERVE=")) return CASE;
    int first_errno = errno;
    struct server server = {.arguments.argv = argv, .cores = allowed_cores()};
    struct restorer restorer = {};
    bool restores = take_variable("OJSTRESS_RESTORE=");
    const char *folder = after("TMPDIR=", *variable("TMPDIR="));
    server.folder = must(open_folder(AT_FDCWD, folder));
    if (restores)
        open_restorer(&restorer, &server.arguments, folder);
    else
        server.arguments.text = reserve(0, ARGUMENT_BYTES, MAP_PRIVATE);
#ifdef PRELOADED
    take_variable("LD_PRELOAD="); /* Or each process that the program starts would be a server. */
#endif
    server.channel = open_channel(must(call(SYS_dup, STDIN_FILENO)));
    hand_down_code();
    close_streams();
    call(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L);
    call(SYS_prctl, PR_SET_DUMPABLE, 0L, 0L, 0L, 0L); /* Keeps cases out of our descriptors. */
    call(SYS_rt_sigprocmask, SIG_BLOCK, &(uint64_t){CHILD_ENDED_MASK}, NULL, sizeof(uint64_t));
    enum role role = serve(&server, restores ? &restorer : NULL);
    errno = first_errno;
    return role;
}

struct child {
    enum role role;
    uintptr_t gap_end;
};

/* An uninitialised local must hold what it holds in a cold run: what start-up left near the top of
 * the stack, and zeros further down. So the server works beyond a gap, and is wiped from there.
 */
OPTIMISED __attribute__((noinline)) static struct child serve_beyond_gap(char **argv) {
    char gap[2 * STACK_BYTES];
    uintptr_t end = (uintptr_t)gap;
    enum role role = set_up_and_serve(argv);
    __asm__ volatile("" : "+r"(end) : : "memory"); /* Keeps the gap from being optimised away. */
    return (struct child){role, end};
}

/* Priorities up to 100 belong to the runtime libraries, and those above to the program. */
OPTIMISED __attribute__((constructor(100))) static void take_over(int argc, char **argv) {
    (void)argc;
    struct child child = serve_beyond_gap(argv);
    call(SYS_madvise, (child.gap_end & -STACK_BYTES) - STACK_BYTES, 2 * STACK_BYTES, MADV_DONTNEED);
    if (child.role == WORKER) begin_cases();
}
