/* A program break that is imitated, so that the heap's pages can be kept from case to case.
 *
 * Most C++ programs grow the heap, and a real break would take those pages back each time. Here the
 * room beyond the break is only closed, so that an overrun still faults where it does cold.
 */
#pragma once

#include "batch.h"

#define KEPT_HEAP_BYTES LARGEST_WORKER_BYTES

/* The part of the heap that came after the snapshot. */
struct heap {
    char *first_break, *current_break;
    size_t room_bytes;
};

static char *page_above(const char *address) {
    return (char *)((uintptr_t)(address + PAGE - 1) & -PAGE);
}

static bool open_heap(struct heap *heap, size_t memory_limit) {
    heap->room_bytes = memory_limit + 2 * KEPT_HEAP_BYTES;
    heap->first_break = heap->current_break = (char *)call(SYS_brk, 0L);
    char *room = page_above(heap->first_break);
    long flags = MAP_PRIVATE | MAP_ANONYMOUS;
    return call(SYS_mmap, room, heap->room_bytes, PROT_NONE, flags, -1L, 0L) == (long)room;
}

static bool is_too_large_to_keep(const struct heap *heap) {
    return heap->current_break - heap->first_break > KEPT_HEAP_BYTES;
}

static void move_break(struct heap *heap, char *new_break) {
    char *old = page_above(heap->current_break), *new = page_above(new_break);
    if (new > old) must(call(SYS_mprotect, old, new - old, PROT_READ | PROT_WRITE));
    if (new < old) must(call(SYS_mprotect, new, old - new, PROT_NONE));
    heap->current_break = new_break;
}

/* As the system call, which answers with the break, moved or not. */
static long imitate_brk(struct heap *heap, char *wanted, struct batch *batch) {
    if (wanted < heap->first_break) return (long)heap->current_break;
    if (wanted - heap->first_break > heap->room_bytes)
        give_back(batch, "it reserves more heap than it may use");
    char *freed = page_above(wanted), *end = page_above(heap->current_break);
    if (freed < end) call(SYS_madvise, freed, end - freed, MADV_DONTNEED);
    move_break(heap, wanted);
    return (long)wanted;
}
