/* Signal handlers that a case sets. Rust's runtime sets three before main. */
#pragma once

#include <signal.h>

#include "system.h"

#define FIRST_THREAD_SIGNAL 32 /* Before a first thread, glibc handles this or the next. */

struct action {
    void *handler;
    long flags;
    void *restorer;
    uint64_t mask;
};

struct signals {
    uint32_t changed;
    struct action first_actions[FIRST_THREAD_SIGNAL];
};

static long set_action(int signal, const struct action *new, struct action *old) {
    return call(SYS_rt_sigaction, signal, new, old, sizeof new->mask);
}

static long change_action(struct signals *signals, int signal, void *new, void *old) {
    if (new && !(signals->changed >> signal & 1)) {
        set_action(signal, NULL, &signals->first_actions[signal]);
        signals->changed |= 1u << signal;
    }
    return set_action(signal, new, old);
}

/* abort() first unblocks its signal. To run the case again might lose a crash that is rare. */
static void abort_if_begun(const struct signals *signals, int how, const uint64_t *mask) {
    bool begun = how == SIG_UNBLOCK && mask && *mask == 1u << (SIGABRT - 1);
    if (!begun || signals->changed >> SIGABRT & 1) return;
    call(SYS_rt_sigprocmask, SIG_UNBLOCK, mask, NULL, sizeof *mask);
    call(SYS_kill, call(SYS_getpid), SIGABRT);
}

/* The worker needs the one signal stack for itself, so the program's handlers share it. */
static long imitate_sigaltstack(stack_t *old) {
    if (old) *old = (stack_t){.ss_flags = SS_DISABLE};
    return 0;
}

static void undo_actions(struct signals *signals) {
    for (; signals->changed; signals->changed &= signals->changed - 1) {
        int signal = __builtin_ctz(signals->changed);
        set_action(signal, &signals->first_actions[signal], NULL);
    }
}
