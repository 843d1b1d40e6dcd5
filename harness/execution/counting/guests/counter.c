/* Counts the basic blocks of a C or C++ program that is built with -fsanitize-coverage=trace-pc,
 * and the bytes that it has the C library copy, clear or scan.
 */
#define _GNU_SOURCE

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#define SLOTS 4096 /* Two blocks that share a slot count as one location. */
#define DEEPEST_FRAMES 48
#define BYTES_PER_STEP 16
#define FEWEST_BYTES 64 /* Below this, the caller's own block is most of the cost. */
#define SAMPLES_PER_GROWTH 256
#define NEVER INT64_MAX
#define CALLER ((uintptr_t)__builtin_return_address(0))

struct record {
    char mark[8];
    uint64_t length, words[2 * SLOTS];
};

static uint64_t counts[SLOTS];
static int64_t until_pause = NEVER, granted, spent, cap;
static int sampling;

static void send(struct record *record) {
    __builtin_memcpy(record->mark, "\377ojswork", sizeof record->mark);
    write(STDOUT_FILENO, record, (char *)(record->words + record->length) - (char *)record);
}

/* Destructors run in falling order of priority, so this one follows all of the program's. */
__attribute__((destructor(101), noinline)) static void send_counts(void) {
    struct record record;
    uint64_t used = 0;
    until_pause = NEVER;
    if (sampling) return;
    for (int slot = 0; slot < SLOTS; slot++)
        if (counts[slot]) record.words[used++] = slot;
    for (uint64_t i = 0; i < used; i++) record.words[used + i] = counts[record.words[i]];
    record.length = 2 * used;
    send(&record);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *sample) {
    struct record *record = sample;
    record->words[record->length++] = _Unwind_GetIP(frame) - 1; /* Within the call. */
    return record->length > DEEPEST_FRAMES ? _URC_END_OF_STACK : _URC_NO_REASON;
}

__attribute__((noinline)) static void send_sample(int64_t steps) {
    struct record record;
    record.words[0] = steps;
    record.length = 1;
    _Unwind_Backtrace(add_frame, &record);
    send(&record);
}

/* Samples thin out as the run goes on. Their uneven gaps keep them out of step with any loop. */
static void resume(void) {
    until_pause = granted = sampling ? 1 + spent / SAMPLES_PER_GROWTH + spent % 61 : cap;
}

__attribute__((noinline)) static void pause_at_limit(void) {
    int64_t steps = granted - until_pause;
    until_pause = NEVER;
    spent += steps;
    if (sampling) send_sample(steps);
    if (spent >= cap) {
        send_counts();
        _exit(0);
    }
    resume();
}

static inline void charge(uintptr_t place, int64_t steps) {
    counts[place / 4 % SLOTS] += steps;
    if (__builtin_expect((until_pause -= steps) <= 0, 0)) pause_at_limit();
}

static inline void charge_bytes(uintptr_t place, size_t bytes) {
    if (bytes >= FEWEST_BYTES) charge(place, bytes / BYTES_PER_STEP);
}

void __sanitizer_cov_trace_pc(void) { charge(CALLER, 1); }

__attribute__((constructor(101))) static void start(int argc, char **argv) {
    if (argc < 3) return;
    for (int slot = 0; slot < SLOTS; slot++)
        if (counts[slot]) counts[slot] = 0; /* The runtime's start-up is not the program's work. */
    cap = atoll(argv[1]);
    sampling = argv[2][0] == 's';
    resume();
}

/* The program must not take our arguments for its own. */
int __real_main(int, char **, char **);
int __wrap_main(int argc, char **argv, char **environment) {
    char *name_only[] = {argv[0], NULL};
    return __real_main(1, name_only, environment);
}

#define WRAP(type, name, parameters, arguments, bytes) \
    type __real_##name parameters;                     \
    type __wrap_##name parameters {                    \
        type result = __real_##name arguments;         \
        charge_bytes(CALLER, bytes);                   \
        return result;                                 \
    }

WRAP(size_t, strlen, (const char *s), (s), result)
WRAP(void *, memset, (void *s, int c, size_t n), (s, c, n), n)
WRAP(void *, memcpy, (void *s, const void *t, size_t n), (s, t, n), n)
WRAP(void *, memmove, (void *s, const void *t, size_t n), (s, t, n), n)
WRAP(int, memcmp, (const void *s, const void *t, size_t n), (s, t, n), result ? 0 : n)
WRAP(char *, memchr, (const char *s, int c, size_t n), (s, c, n), result ? result - s : n)
WRAP(char *, strcpy, (char *s, const char *t), (s, t), __real_strlen(s))
WRAP(char *, strcat, (char *s, const char *t), (s, t), __real_strlen(s))
WRAP(char *, strstr, (const char *s, const char *t), (s, t), result ? result - s : __real_strlen(s))
