// The linker's --wrap sends allocations here. Each rise of the heap's peak is charged to the call that made it.
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t), __real_free(void *);

static long size_of(void *block) { return block && memory_limit ? malloc_usable_size(block) + sizeof(size_t) : 0; }

static void *counted(void *block, size_t asked) {
    if (!memory_limit || busy) return block;
    heap += block ? size_of(block) : (long)(asked >> 62 ? 1L << 62 : asked);
    if (heap - heap_told >= memory_limit / heap_steps) {
        TELL("heap", most_frames, heap - heap_told);
        if ((heap_told = heap) > 2 * memory_limit) stop();
    }
    return block;
}

// Where nothing is being measured, each of the first blocks ends at a page that may not be touched.
static void *guarded(size_t size) {
    if (memory_limit || period || size == 0 || size > 1 << 30 || guard_count >= most_guards) return NULL;
    size_t page = getpagesize(), room = (size + page - 1) / page * page;
    char *pages = mmap(NULL, room + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int slot = __atomic_fetch_add(&guard_count, 1, __ATOMIC_RELAXED);
    if (pages == MAP_FAILED || slot >= most_guards) return NULL;
    mprotect(pages + room, page, PROT_NONE);
    // A type's size is a multiple of its alignment, so an array of it is aligned. An odd size may be a header's
    // with a text after it.
    if (size % 4) size = (size + 15) / 16 * 16;
    guards[slot] = (struct guard){pages, pages + room - size, pages + room};
    return guards[slot].block;
}

void *__wrap_malloc(size_t size) { return guarded(size) ?: counted(__real_malloc(size), size); }

void *__wrap_calloc(size_t count, size_t size) {
    void *block = count >> 31 || size >> 31 ? NULL : guarded(count * size);
    return block ?: counted(__real_calloc(count, size), count * size);
}

void __wrap_free(void *block) {
    struct guard *guard = guard_of(block);
    if (!guard) {
        heap -= size_of(block);
        __real_free(block);
    } else if (guard->freed) {
        TELL("free", most_frames, 0);
        stop();
    } else {
        guard->freed = 1;
        mmap(guard->pages, guard->end - guard->pages, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    }
}

void *__wrap_realloc(void *block, size_t size) {
    struct guard *guard = guard_of(block);
    if (guard) {
        size_t held = guard->end - guard->block;
        void *moved = __wrap_malloc(size);
        if (moved) memcpy(moved, block, size < held ? size : held), __wrap_free(block);
        return moved;
    }
    heap -= size_of(block);
    return counted(__real_realloc(block, size), size);
}
