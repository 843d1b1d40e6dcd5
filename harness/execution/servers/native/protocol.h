/* The server's side of ../protocol.md. */
#pragma once

#include "system.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the protocol is little-endian");

#define REQUEST_BYTES (1024 * MB)
#define REPLY_BYTES (4 * MB)
#define REPLY_US 100000
#define ARGUMENT_BYTES MB
#define EXCESS_SHOWN_BYTES (1 << 16)

enum outcome { ENDED, TIMED_OUT, REFUSED };

struct __attribute__((packed)) request {
    uint32_t jobs, cpu_ms, wall_ms;
    uint64_t memory_bytes, output_bytes;
};

struct __attribute__((packed)) job {
    uint32_t argument_bytes, input_bytes;
    char data[];
};

struct __attribute__((packed)) result {
    uint8_t outcome;
    int32_t status;
    uint64_t cpu_us, wall_us, peak_bytes, output_bytes;
    uint32_t kept_bytes, error_bytes;
};

struct channel {
    int socket;
    char *inbox, *received;
    char *outbox, *written;
};

static struct channel open_channel(int socket) {
    char *inbox = reserve_hidden(REQUEST_BYTES), *outbox = reserve_hidden(2 * REPLY_BYTES);
    return (struct channel){socket, inbox, inbox, outbox, outbox};
}

static struct job *first_job(const struct request *request) { return (struct job *)(request + 1); }

static struct job *next_job(struct job *job) {
    return (struct job *)(job->data + job->argument_bytes + job->input_bytes);
}

/* A server is started with as many placeholders in `argv` as each job has arguments. */
struct arguments {
    char **argv;
    char *text;
};

static void set_arguments(struct arguments arguments, const struct job *job) {
    if (job->argument_bytes > ARGUMENT_BYTES) quit();
    char **slot = arguments.argv + 1;
    for (uint32_t offset = 0; offset < job->argument_bytes && *slot; slot++) {
        *slot = arguments.text + offset;
        offset = append(*slot, job->data + offset) + 1 - arguments.text;
    }
}

static bool within_limits(const struct result *result, const struct request *limits) {
    return result->outcome == ENDED && result->cpu_us <= limits->cpu_ms * 1000ull &&
           result->peak_bytes <= limits->memory_bytes &&
           result->output_bytes <= limits->output_bytes;
}

static void receive_up_to(struct channel *channel, const void *end) {
    while (channel->received < (const char *)end) {
        size_t room = channel->inbox + REQUEST_BYTES - channel->received;
        long size = call(SYS_read, channel->socket, channel->received, room);
        if (size <= 0) quit();
        channel->received += size;
    }
}

/* The next request, whole, with its jobs behind it. It lasts until the next call. */
static const struct request *receive_request(struct channel *channel) {
    const struct request *request = (struct request *)channel->inbox;
    struct job *job = first_job(request);
    channel->received = channel->inbox;
    receive_up_to(channel, job);
    for (uint32_t left = request->jobs; left; left--, job = next_job(job)) {
        receive_up_to(channel, job->data);
        receive_up_to(channel, next_job(job));
    }
    *(uint32_t *)channel->outbox = 0;
    channel->written = channel->outbox + sizeof(uint32_t);
    return request;
}

/* Room at the end of the reply, for `count` results that take `size` bytes with their outputs. */
static void *add_results(struct channel *channel, uint32_t count, size_t size) {
    *(uint32_t *)channel->outbox += count;
    channel->written += size;
    return channel->written - size;
}

static bool has_room(const struct channel *channel, size_t size) {
    return channel->written + size < channel->outbox + REPLY_BYTES;
}

static void send_reply(struct channel *channel) {
    write_all(channel->socket, channel->outbox, channel->written - channel->outbox);
    channel->written = channel->outbox;
}

/* Adds the start of `file` to the reply. False if the reply is full: then it must end here. */
static bool add_output(struct channel *channel, int file, size_t size) {
    bool fits = has_room(channel, size);
    for (size_t offset = 0; offset < size;) {
        if (!fits) send_reply(channel);
        size_t wanted = size - offset < REPLY_BYTES ? size - offset : REPLY_BYTES;
        long got = call(SYS_pread64, file, channel->written, wanted, offset);
        if (got <= 0) quit();
        channel->written += got;
        offset += got;
    }
    return fits;
}

/* Answers the next job with a refusal, and ends the server. */
static _Noreturn void refuse(struct channel *channel, const char *reason) {
    struct result *result = add_results(channel, 1, sizeof *result);
    char *end = append(channel->written, reason);
    *result = (struct result){.outcome = REFUSED, .error_bytes = end - channel->written};
    channel->written = end;
    send_reply(channel);
    quit();
}
