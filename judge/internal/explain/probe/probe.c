// The probe is linked into the second build of a C or C++ source. It reports on standard error, one event a line:
//
//     @probe KIND NUMBER... : ADDRESS...
//
// The addresses are the calls in progress, innermost first. It is as untrusted as the program around it.
#define _GNU_SOURCE
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { most_frames = 64, samples = 50, heap_steps = 32, most_chunks = 512 };

// As the probe's only zeroed variable, the fence is linked right after the program's own globals. An index that runs
// past them then crashes on its own line, before it has damaged the libraries.
static char fence[64 << 10] __attribute__((aligned(4096)));
#define STATE static __attribute__((section(".data")))

STATE int channel = 2, overflow_told;
STATE long ticks, memory_limit, heap, heap_told;
STATE char event[32 * most_frames + 256];
STATE size_t length;
STATE volatile sig_atomic_t busy;

// The program may have broken stdio, or be in the middle of it.
static void put(const char *text) {
    while (*text) event[length++] = *text++;
}

static void put_number(long value) {
    char digits[24], *at = digits + sizeof digits;
    unsigned long rest = value < 0 ? -(unsigned long)value : (unsigned long)value;
    *--at = 0;
    do *--at = '0' + rest % 10; while (rest /= 10);
    put(value < 0 ? " -" : " ");
    put(at);
}

static void flush(void) {
    put("\n");
    if (write(channel, event, length) < 0) _exit(1);
    length = 0;
}

// Frames that are not registered are found in the linker's sorted table: from the first constructor on,
// and with no allocation, which a signal handler must not make.
void __wrap___register_frame_info(void) {}
void *__wrap___deregister_frame_info(void) { return NULL; }

static _Unwind_Reason_Code put_frame(struct _Unwind_Context *context, void *left) {
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    // A return address may already belong to the next line.
    put_number(address - !interrupted);
    return --*(int *)left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void tell(const char *kind, int frames, int count, const long *numbers) {
    busy = 1;
    put("\n@probe ");
    put(kind);
    for (int i = 0; i < count; i++) put_number(numbers[i]);
    put(" :");
    if (frames) _Unwind_Backtrace(put_frame, &frames);
    flush();
    busy = 0;
}

#define TELL(kind, frames, ...) \
    tell(kind, frames, sizeof((long[]){__VA_ARGS__}) / sizeof(long), (long[]){__VA_ARGS__})

static long page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

// Reading a page that the program never touched makes a fault; the sandbox has no mincore to ask.
static void tell_touched(void) {
    extern char __data_start[], _end[];
    long page = getpagesize(), start = (long)__data_start / page * page, end = (long)_end;
    long chunk = ((end - start) / most_chunks / page + 4) * page;
    mprotect(fence, sizeof fence, PROT_READ);
    for (; memory_limit && start < end; start += chunk) {
        long before = page_faults(), size = 0;
        for (; size < chunk && start + size < end; size += page) (void)*(volatile char *)(start + size);
        TELL("touched", 0, start, size, size - (page_faults() - before) * page);
    }
}

__attribute__((destructor)) static void finish(void) {
    signal(SIGPROF, SIG_IGN);
    tell_touched();
}

__attribute__((noreturn)) static void stop(void) {
    finish();
    _exit(1);
}

static void on_crash(int number, siginfo_t *info, void *context) {
    // A smashed stack crashes the unwinder too. The frames so far are still good.
    if (busy) flush();
    else TELL("signal", most_frames, number, (long)info->si_addr);
    stop();
}

static void on_tick(int number) {
    if (busy) return;
    TELL("tick", most_frames, number);
    if (++ticks == samples) stop();
}

static long setting(const char *name) { return getenv(name) ? atol(getenv(name)) : 0; }

__attribute__((constructor(101))) static void start(void) {
    // The program may reopen standard error.
    int copy = fcntl(2, F_DUPFD, 60);
    if (copy >= 0) channel = copy;
    memory_limit = setting("PROBE_MEMORY");
    mprotect(fence, sizeof fence, PROT_NONE);

    stack_t spare = {.ss_size = 128 << 10};
    spare.ss_sp = mmap(NULL, spare.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sigaltstack(&spare, NULL);
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaddset(&action.sa_mask, SIGPROF);
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);

    long period = setting("PROBE_MICROSECONDS") / samples;
    struct timeval every = {period / 1000000, period % 1000000};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){every, every}, NULL);
}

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

void *__wrap_malloc(size_t size) { return counted(__real_malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) { return counted(__real_calloc(count, size), count * size); }

void *__wrap_realloc(void *block, size_t size) {
    heap -= size_of(block);
    return counted(__real_realloc(block, size), size);
}

void __wrap_free(void *block) {
    heap -= size_of(block);
    __real_free(block);
}

// -fsanitize calls these. They stand in for libubsan's, which cannot walk the stack of a static program.
struct type { uint16_t kind, info; char name[]; };
struct site { const char *file; uint32_t line, column; struct type *type, *index_type; };

static long bits(const struct type *type) { return 1L << (type->info >> 1); }

static long value(const struct type *type, uintptr_t raw) {
    if (bits(type) > 64) return *(long *)raw;
    int spare = type->info & 1 ? 64 - bits(type) : 0;
    return (long)(raw << spare) >> spare;
}

void __ubsan_handle_out_of_bounds(struct site *at, uintptr_t index) {
    const char *bracket = strchr(at->type->name, '[');
    TELL("index", most_frames, at->line, at->column, value(at->index_type, index), bracket ? atol(bracket + 1) : 0);
    stop();
}

// A program lives through an overflow, and may have a worse fault to show.
static void overflow(const char *kind, long width, long left, long sign, long right) {
    if (overflow_told) return;
    overflow_told = 1;
    TELL(kind, most_frames, width, left, sign, right);
}

#define ARITHMETIC(name, sign) \
    void __ubsan_handle_##name##_overflow(struct site *at, uintptr_t left, uintptr_t right) { \
        overflow("overflow", bits(at->type), value(at->type, left), sign, value(at->type, right)); \
    }
ARITHMETIC(add, '+')
ARITHMETIC(sub, '-')
ARITHMETIC(mul, '*')

void __ubsan_handle_negate_overflow(struct site *at, uintptr_t operand) {
    overflow("overflow", bits(at->type), 0, '-', value(at->type, operand));
}

void __ubsan_handle_shift_out_of_bounds(struct site *at) { overflow("shift", bits(at->type), 0, 0, 0); }
void __ubsan_handle_float_cast_overflow(void) { overflow("cast", 0, 0, 0, 0); }

void __ubsan_handle_divrem_overflow(struct site *at, uintptr_t left, uintptr_t right) {
    if (value(at->type, right)) overflow("overflow", bits(at->type), value(at->type, left), '/', -1);
    else TELL("division", most_frames, 0);
    stop();
}

void __ubsan_handle_missing_return(struct site *at) {
    TELL("return", most_frames, at->line);
    stop();
}

#ifdef CPLUSPLUS
// A stream gives the largest value of a type for a number that does not fit, and reads nothing more.
static int has_failed(void *stream) {
    enum { state_offset = 32, failbit = 4 }; // in libstdc++'s ios_base, which is a virtual base
    return *(int *)((char *)stream + (*(long **)stream)[-3] + state_offset) & failbit;
}

#define EXTRACTOR(symbol, type, most) \
    void *__real_##symbol(void *, type *); \
    void *__wrap_##symbol(void *stream, type *to) { \
        int failed = has_failed(stream); \
        type before = *to; \
        __real_##symbol(stream, to); \
        if (!failed && has_failed(stream) && *to != before && (*to == most || *to == -most - 1)) \
            overflow("read", 0, 0, 0, 0); \
        return stream; \
    }
EXTRACTOR(_ZNSirsERi, int, INT32_MAX)
EXTRACTOR(_ZNSirsERs, short, INT16_MAX)
#endif
