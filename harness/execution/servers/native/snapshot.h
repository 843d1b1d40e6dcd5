/* A snapshot of all the memory that the program can write to, and the way back to it.
 *
 * Pages that held something are copied back. The others were zeros, and may be a great many. Those
 * that cases use are kept and wiped, which is far cheaper than a page fault. The rest are absent,
 * and as long as a case has no page fault, they need not even be looked at.
 */
#pragma once

#include "heap.h"

#define MOST_SPANS 256
#define MOST_SAVED_BYTES (2 * MB)
#define SHALLOW_STACK_BYTES (4 * MB)
/* What may be spent to spare one page fault: pages wiped, or pages of address space searched. */
#define WIPES_PER_FAULT 32
#define SEARCHES_PER_FAULT 256

struct span {
    char *start, *end;
};

struct spans {
    size_t count;
    struct span at[MOST_SPANS];
};

#define FOR_EACH(each, list) \
    for (const struct span *each = (list)->at; each < (list)->at + (list)->count; each++)

/* The program's private, writable mappings. */
struct layout {
    struct spans from_files, anonymous;
    struct span deep_stack; /* Too large to search, so it is never kept. */
    bool is_whole;
};

struct snapshot {
    struct spans saved, blank;
    struct spans kept; /* The parts of `blank` that are in memory. */
    struct span deep_stack;
    struct heap heap;
    size_t needless_wipes, faults_since_search;
    _Alignas(PAGE) char content[MOST_SAVED_BYTES];
};

/* False if the list is full. */
static bool add_span(struct spans *spans, char *start, char *end) {
    if (spans->count && spans->at[spans->count - 1].end == start) {
        spans->at[spans->count - 1].end = end;
        return true;
    }
    if (spans->count == MOST_SPANS) return false;
    spans->at[spans->count++] = (struct span){start, end};
    return true;
}

static char *address_at(const char **text) {
    uintptr_t address = 0;
    for (char digit; (digit = *(*text)++) >= '0';)
        address = 16 * address + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return (char *)address;
}

/* `line` is like "5aa000-5ad000 rw-p 001a9000 fe:00 8131 /a/path". */
static bool add_mapping(struct layout *layout, const char *line) {
    char *start = address_at(&line), *end = address_at(&line);
    if (line[1] != 'w') return true;
    if (line[3] != 'p') return false;
    if (!after("00000000 00:00 0 ", line + 5)) return add_span(&layout->from_files, start, end);
    if (start < line && line < end) {
        struct rlimit stack;
        call(SYS_prlimit64, 0, RLIMIT_STACK, NULL, &stack);
        start = end - (smaller(stack.rlim_cur, SHALLOW_STACK_BYTES) & -PAGE);
        layout->deep_stack = (struct span){end - (stack.rlim_cur & -PAGE), start};
    }
    return add_span(&layout->anonymous, start, end);
}

/* To be called before the server maps anything of its own. */
static void read_layout(struct layout *layout) {
    char text[32 * KB], *end = text;
    int file = call(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    for (long size; (size = call(SYS_read, file, end, text + sizeof text - end)) > 0;) end += size;
    call(SYS_close, file);
    layout->from_files.count = layout->anonymous.count = 0;
    layout->is_whole = text < end && end < text + sizeof text;
    for (const char *line = text; layout->is_whole && line < end;) {
        layout->is_whole = add_mapping(layout, line);
        while (*line++ != '\n') continue;
    }
}

/* Sorts the pages of `area` by whether they are in memory. False if a list is full. */
OPTIMISED static bool sort_pages(const struct span *area, struct spans *present,
                                 struct spans *absent) {
    enum { PAGES = 16 * KB };
    union {
        uint8_t page[PAGES];
        uint64_t eight[PAGES / 8];
    } in;
    for (char *start = area->start; start < area->end; start += PAGES * PAGE) {
        size_t count = smaller((area->end - start) / PAGE, PAGES);
        if (call(SYS_mincore, start, count * PAGE, in.page) < 0) return false;
        for (size_t first = 0, next; first < count; first = next) {
            uint8_t kind = in.page[first];
            for (next = first; next < count && in.page[next] == kind;)
                next += next % 8 == 0 && next + 8 <= count && !in.eight[next / 8] ? 8 : 1;
            if (!add_span(kind & 1 ? present : absent, start + first * PAGE, start + next * PAGE))
                return false;
        }
    }
    return true;
}

/* False if there is so much to copy that a fork would be faster. The heap must be open. */
static bool take_snapshot(struct snapshot *snapshot, const struct layout *layout) {
    snapshot->deep_stack = layout->deep_stack;
    *(volatile char *)layout->deep_stack.end = 0; /* mincore wants the stack mapped that far. */
    call(SYS_madvise, layout->deep_stack.end, PAGE, MADV_DONTNEED);
    FOR_EACH(span, &layout->from_files) add_span(&snapshot->saved, span->start, span->end);
    FOR_EACH(span, &layout->anonymous)
        if (!sort_pages(span, &snapshot->saved, &snapshot->blank)) return false;
    char *room = page_above(snapshot->heap.first_break);
    if (!add_span(&snapshot->blank, room, room + KEPT_HEAP_BYTES)) return false;
    char *content = snapshot->content;
    FOR_EACH(span, &snapshot->saved) {
        size_t size = span->end - span->start;
        if (content + size > snapshot->content + MOST_SAVED_BYTES) return false;
        copy(content, span->start, size);
        content += size;
    }
    return true;
}

static void discard(const struct span *span) {
    call(SYS_madvise, span->start, span->end - span->start, MADV_DONTNEED);
}

static void discard_kept(struct snapshot *snapshot) {
    FOR_EACH(span, &snapshot->blank) discard(span);
    snapshot->kept.count = snapshot->needless_wipes = 0;
}

static size_t pages_in(const struct spans *spans) {
    size_t pages = 0;
    FOR_EACH(span, spans) pages += (span->end - span->start) / PAGE;
    return pages;
}

/* Finds the pages that faults have brought in, or discards them all if that is cheaper. */
static void account_for(struct snapshot *snapshot, size_t faults) {
    discard(&snapshot->deep_stack);
    snapshot->faults_since_search += faults;
    size_t at_stake = snapshot->faults_since_search + pages_in(&snapshot->kept);
    if (at_stake * SEARCHES_PER_FAULT < pages_in(&snapshot->blank)) return discard_kept(snapshot);
    struct spans absent;
    absent.count = snapshot->kept.count = snapshot->faults_since_search = 0;
    FOR_EACH(span, &snapshot->blank)
        if (!sort_pages(span, &snapshot->kept, &absent)) return discard_kept(snapshot);
    FOR_EACH(span, &absent) discard(span); /* A page that was swapped out looks absent too. */
}

/* False if the page held only zeros. */
OPTIMISED static bool wipe(char *page) {
    typedef uint64_t __attribute__((vector_size(16), may_alias)) pair;
    for (const pair *at = (pair *)page; at < (pair *)(page + PAGE); at += 8) {
        pair bits = at[0] | at[1] | at[2] | at[3] | at[4] | at[5] | at[6] | at[7];
        if (!(bits[0] | bits[1])) continue;
        size_t size = page + PAGE - (char *)at;
        __asm__ volatile("rep stosb" : "+D"(at), "+c"(size) : "a"(0) : "memory");
        return true;
    }
    return false;
}

static void restore_snapshot(struct snapshot *snapshot, size_t faults) {
    const char *content = snapshot->content;
    FOR_EACH(span, &snapshot->saved) {
        copy(span->start, content, span->end - span->start);
        content += span->end - span->start;
    }
    if (faults) account_for(snapshot, faults);
    struct heap *heap = &snapshot->heap;
    /* These pages were wiped before they were closed. */
    struct span closed = {heap->current_break, page_above(heap->first_break) + KEPT_HEAP_BYTES};
    size_t used = 0;
    FOR_EACH(span, &snapshot->kept)
        for (char *page = span->start; page < span->end; page += PAGE)
            if ((page < closed.start || page >= closed.end) && wipe(page))
                used++;
            else
                snapshot->needless_wipes++;
    move_break(heap, heap->first_break);
    /* Pages that only earlier cases used have by now cost more than a fresh start does. */
    if (snapshot->needless_wipes > WIPES_PER_FAULT * (used + 16)) discard_kept(snapshot);
}
