/* The seccomp filter that shows the worker each system call which could outlast a case.
 *
 * It is no sandbox. It lists what is known to leave nothing behind, and all else raises SIGSYS.
 */
#pragma once

#include <sys/ioctl.h>
#include <sys/prctl.h>

#include "system.h"

/* From linux/filter.h and linux/seccomp.h, which not every system with a compiler has. */
struct step {
    uint16_t code;
    uint8_t if_equal, otherwise;
    uint32_t value;
};
enum { LOAD = 0x20, COMPARE = 0x15, RETURN = 0x06 };
enum { NUMBER = 0, ARCHITECTURE = 4, PLACE = 8, FIRST_ARGUMENT = 16, SECOND_ARGUMENT = 24 };
enum { TRAP = 0x30000, ALLOW = 0x7fff0000, SET_MODE_FILTER = 1, KEEP_SPECULATION = 4 };
#define X86_64 0xc000003e

#define ALWAYS(name) {COMPARE, 0, 1, SYS_##name}, {RETURN, 0, 0, ALLOW}
#define DEPENDING(name, field, value, if_equal, otherwise)                      \
    {COMPARE, 0, 4, SYS_##name}, {LOAD, 0, 0, field}, {COMPARE, 0, 1, value}, \
    {RETURN, 0, 0, if_equal}, {RETURN, 0, 0, otherwise}
#define BUT_FOR(name, file) DEPENDING(name, FIRST_ARGUMENT, file, TRAP, ALLOW)

static bool install_filter(void) {
    struct step steps[] = {
        {LOAD, 0, 0, PLACE}, {COMPARE, 0, 3, (uintptr_t)call_end},
        {LOAD, 0, 0, PLACE + 4}, {COMPARE, 0, 1, (uintptr_t)call_end >> 32},
        {RETURN, 0, 0, ALLOW},
        {LOAD, 0, 0, ARCHITECTURE}, {COMPARE, 1, 0, X86_64}, {RETURN, 0, 0, TRAP},
        {LOAD, 0, 0, NUMBER},
        BUT_FOR(read, STDOUT_FILENO), BUT_FOR(readv, STDOUT_FILENO), BUT_FOR(lseek, STDOUT_FILENO),
        BUT_FOR(write, STDIN_FILENO), BUT_FOR(writev, STDIN_FILENO),
        DEPENDING(ioctl, SECOND_ARGUMENT, TCGETS, ALLOW, TRAP),
        ALWAYS(rt_sigreturn),
        ALWAYS(fstat), ALWAYS(newfstatat), ALWAYS(futex), ALWAYS(getrandom),
        {RETURN, 0, 0, TRAP},
    };
    struct {
        uint16_t count;
        struct step *steps;
    } filter = {sizeof steps / sizeof *steps, steps};
    call(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
    /* Without the flag, some kernels slow a filtered process down, which a cold run is not. */
    return call(SYS_seccomp, SET_MODE_FILTER, KEEP_SPECULATION, &filter) == 0;
}
