/* This adapter lets the program below, written for one judge, serve another. It runs before the program's own
   globals, gives it the files and arguments that it expects, and turns its reply into this judge's when it exits.
   It makes no process and copies no file, since a judge may allow neither. */
#undef KNOVA
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <ext/stdio_sync_filebuf.h>
#include <iostream>
#define ADAPT_C extern "C"
#else
#define ADAPT_C extern
#endif

/* Under other names, so that none of the program's own is taken. */
ADAPT_C int adapt_main(int, const char **) __asm__("main");
ADAPT_C int adapt_open(const char *, int, ...) __asm__("open");
ADAPT_C int adapt_dup(int) __asm__("dup");
ADAPT_C int adapt_dup2(int, int) __asm__("dup2");
ADAPT_C long adapt_seek(int, long, int) __asm__("lseek");
ADAPT_C long adapt_read(int, void *, size_t, long) __asm__("pread");
ADAPT_C int adapt_chdir(const char *) __asm__("chdir");

/* A test is known by its input's hash. Its files are the program's names for the input, the answer and the output. */
static struct adapt_call {
    unsigned long long hash;
    double most;
    const char *files[3], *args[64];
} adapt_calls[] = {ADAPT_CALLS}, *adapt_test;
static int adapt_given[3] = {-1, -1, -1};
static FILE *adapt_stdout, *adapt_stderr;
static char **adapt_argv, *adapt_printed[2];

static void adapt_fail(const char *why) {
    fprintf(adapt_stderr, "%s\n", why);
    fflush(adapt_stderr);
    _Exit(1);
}

static int adapt_descriptor(const char *name, const char *mode) {
    const int write_only = 01, both_ways = 02, create = 0100, empty = 01000, append = 02000;
    int flags = *mode == 'r' ? 0 : create | (*mode == 'w' ? empty : append);
    for (int i = 0; i < 3 && adapt_test && !flags; i++)
        if (adapt_given[i] >= 0 && !__builtin_strcmp(name, adapt_test->files[i])) {
            adapt_seek(adapt_given[i], 0, SEEK_SET);
            return adapt_dup(adapt_given[i]);
        }
    return adapt_open(name, flags | (__builtin_strchr(mode, '+') ? both_ways : flags ? write_only : 0), 0666);
}

/* These stand in for the C library's, through which C++'s streams open their files too. */
ADAPT_C FILE *adapt_fopen(const char *, const char *) __asm__("fopen");
ADAPT_C FILE *adapt_fopen64(const char *, const char *) __asm__("fopen64");
ADAPT_C FILE *adapt_freopen(const char *, const char *, FILE *) __asm__("freopen");

FILE *adapt_fopen(const char *name, const char *mode) {
    int descriptor = adapt_descriptor(name, mode);
    return descriptor < 0 ? NULL : fdopen(descriptor, mode);
}

FILE *adapt_fopen64(const char *name, const char *mode) { return adapt_fopen(name, mode); }

FILE *adapt_freopen(const char *name, const char *mode, FILE *stream) {
    if (!name || fileno(stream) < 0) return stream;
    fflush(stream);
    clearerr(stream);
    return adapt_dup2(adapt_descriptor(name, mode), fileno(stream)) < 0 ? NULL : stream;
}

#ifdef ADAPT_FROM_KATTIS
/* Reads the start of a file, and removes it. One that is absent is empty. */
static char *adapt_take(const char *name) {
    int descriptor = adapt_open(name, 0), absent = descriptor < 0 && errno == ENOENT;
    char *text = (char *)calloc(4096, 1);
    if (!absent && adapt_read(descriptor, text, 4095, 0) < 0) return NULL;
    if (!absent) remove(name);
    return text;
}
#endif

static double adapt_share(const char *text, double most) {
    char *end;
    double score = strtod(text, &end);
    if (end == text || !(score >= 0) || (most > 0 && score > most + 1e-9)) adapt_fail("the score is out of range");
    return most > 0 ? score / most : score > 0;
}

/* Returns the share that the program gave, and points said at its words. */
static double adapt_ruling(int status, char **said) {
    char *out = adapt_printed[0], *err = *said = adapt_printed[1];
    double most = adapt_test->most;
#if defined ADAPT_FROM_VALIDATOR
    return status == 0 || status == 42;
#elif defined ADAPT_FROM_TESTLIB
#ifndef ADAPT_SCALE_POINTS
    most = 100;
#endif
    for (char *line = err; line; line = __builtin_strchr(line, '\n'), line += line != 0) {
        int part;
        if (sscanf(line, "partially correct (%d)", &part) == 1 && (status == part % 256 || status == (part + 50) % 256))
            return adapt_share(__builtin_strchr(line, '(') + 1, most);
        if (status == 7 && !__builtin_strncmp(line, "points ", 7)) out = line + 7;
        if (status != 7 && !__builtin_strncmp(line, "wrong ", 6)) break;
    }
#ifdef ADAPT_SCALE_FRACTION
    most = 1;
#endif
    if (status == 7) return adapt_share(out, most);
    if (status == 0 || status == 1 || status == 2 || status == 4 || status == 8) return status == 0;
#elif defined ADAPT_FROM_KATTIS
    char *points = adapt_take("score.txt"), *part = adapt_take("score_multiplier.txt");
    if (!points || !part) adapt_fail("the checker's score cannot be read back on this judge");
    if (!(*said = adapt_take("judgemessage.txt"))) *said = err;
    if (status == 42) return *points ? adapt_share(points, most) : *part ? adapt_share(part, 1) : 1;
    if (status == 43) return 0;
#elif defined ADAPT_FROM_CMS || defined ADAPT_FROM_KILONOVA_LEGACY || defined ADAPT_FROM_INFOARENA || defined ADAPT_FROM_OJI
#if defined ADAPT_FROM_CMS
    most = 1;
#elif defined ADAPT_FROM_KILONOVA_LEGACY
    most = 100;
#endif
    if (!*err) {
        strtod(out, said); /* its words follow the score */
        *said += __builtin_strspn(*said, " \t\r\n");
    }
    if (status == 0) return adapt_share(out, most);
#else
#error the adapter does not know how this program answers
#endif
    adapt_fail(err);
    return 0;
}

static void adapt_finish(int status, void *unused) {
    char *said;
    fflush(stdout);
    fflush(stderr);
    fflush(NULL);
    double share = adapt_ruling(status & 255, &said);
#ifdef ADAPT_TO_CMS
    fprintf(adapt_stdout, "%.9f\n", share);
    /* CMS refuses a message with a control character in it. */
    for (; *said && *said != '\n'; said++) fputc((unsigned char)*said < ' ' ? ' ' : *said, adapt_stderr);
    fputc('\n', adapt_stderr);
    status = 0;
#elif defined ADAPT_FROM_VALIDATOR
    fputs(said, adapt_stderr);
    status = share > 0 ? 42 : 43;
#else
    /* The flags are what the test is worth, and then "whole" if a part of it earns nothing. */
    FILE *file = adapt_fopen("judgemessage.txt", "w");
    if (file) fputs(said, file);
    if (adapt_argv[4] && adapt_argv[5] && share < 1) share = 0;
    if (share > 0 && adapt_argv[4] && atof(adapt_argv[4]) > 0 && (file = adapt_fopen("score.txt", "w")))
        fprintf(file, "%.9f\n", share * atof(adapt_argv[4]));
    else if (share < 1)
        share = 0;
    status = share > 0 ? 42 : 43;
#endif
    (void)unused;
    fflush(NULL);
    _Exit(status);
}

static void adapt_find_test(void) {
    const size_t count = sizeof adapt_calls / sizeof *adapt_calls;
    unsigned long long hash = 14695981039346656037ULL; /* FNV-1a */
    unsigned char block[4096];
    for (long at = 0, size; (size = adapt_read(adapt_given[0], block, sizeof block, at)) > 0; at += size)
        for (long i = 0; i < size; i++) hash = (hash ^ block[i]) * 1099511628211ULL;
    adapt_test = &adapt_calls[count - 1]; /* an added test is called like the last */
    for (size_t i = 0; i < count; i++)
        if (adapt_calls[i].hash == hash) adapt_test = &adapt_calls[i];
}

/* Keeps in memory what the program prints, unless it is talking to a submission. */
static void adapt_listen(void) {
    static size_t sizes[2];
#ifdef __cplusplus
    static std::ios_base::Init streams;
#endif
#ifndef ADAPT_INTERACTOR
#ifdef __cplusplus
    std::ios_base::sync_with_stdio(false); /* or the program's own call would undo the next lines */
#endif
    stdout = open_memstream(&adapt_printed[0], &sizes[0]);
#ifdef __cplusplus
    std::cin.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stdin));
    std::cout.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stdout));
#endif
#endif
    stderr = open_memstream(&adapt_printed[1], &sizes[1]);
#ifdef __cplusplus
    std::cerr.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stderr));
#endif
}

__attribute__((constructor(101))) static void adapt_prepare(int argc, char **argv) {
    adapt_argv = argv, adapt_stdout = stdout, adapt_stderr = stderr;
#ifdef ADAPT_FROM_VALIDATOR
    adapt_given[0] = adapt_dup(0);
#else
    if (argc < 4) adapt_fail("three arguments are needed");
    adapt_given[0] = adapt_open(argv[1], 0);
    adapt_given[1] = adapt_open(argv[2], 0);
#ifdef ADAPT_TO_CMS
    adapt_given[2] = adapt_open(argv[3], 0);
    adapt_dup2(adapt_given[2], 0);
#else
    adapt_given[2] = adapt_dup(0);
    if (adapt_chdir(argv[3])) adapt_fail("there is no feedback folder");
#endif
#endif
    adapt_find_test();
    on_exit(adapt_finish, NULL);
    adapt_listen();
}

/* C++ calls this after the program's last global is made. */
#ifndef __cplusplus
__attribute__((constructor))
#endif
static char adapt_start(void) {
#if defined ADAPT_FROM_CMS && defined ADAPT_TO_CMS
    const char **args = (const char **)adapt_argv; /* the files are in its order, however it opens them */
#else
    const char **args = adapt_test->args;
#endif
    int argc = 0;
    while (args[argc]) argc++;
    exit(adapt_main(argc, args));
}
