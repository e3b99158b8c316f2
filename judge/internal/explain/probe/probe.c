// The probe is linked into the second build of a C or C++ source. It reports on standard error, one event a line:
//
//     @probe KIND NUMBER... : ADDRESS...
//
// The addresses are the calls in progress, innermost first. It is as untrusted as the program around it.
// heap.c and checks.c are compiled as the rest of this file.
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

enum { most_frames = 64, samples = 50, heap_steps = 32, most_chunks = 512, most_guards = 128 };

// As the probe's only zeroed variable, the fence is linked right after the program's own globals. An index that runs
// past them then crashes on its own line, before it has damaged the libraries.
static char fence[64 << 10] __attribute__((aligned(4096)));
#define STATE static __attribute__((section(".data")))

STATE int channel = 2, overflow_told;
STATE long period, ticks, failed_reads, memory_limit, heap, heap_told;
STATE char event[32 * most_frames + 256];
STATE size_t length, head;
STATE volatile sig_atomic_t busy;

// A guard is a block of the heap with pages of its own.
STATE struct guard { char *pages, *block, *end; int freed; } guards[most_guards];
STATE int guard_count;

static struct guard *guard_of(void *address) {
    for (int i = 0; i < guard_count && i < most_guards; i++)
        if (guards[i].pages <= (char *)address && (char *)address < guards[i].end) return &guards[i];
    return NULL;
}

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
    // What lies above an interrupted frame is the probe's own.
    if (interrupted) length = head;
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
    head = length;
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
    else if (number == SIGSEGV && guard_of(info->si_addr)) TELL("freed", most_frames, 0);
    else TELL("signal", most_frames, number, (long)info->si_addr);
    stop();
}

static void on_tick(int number) {
    if (busy) return;
    TELL("tick", most_frames, failed_reads);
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

    period = setting("PROBE_MICROSECONDS") / samples;
    struct timeval every = {period / 1000000, period % 1000000};
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){every, every}, NULL);
}
