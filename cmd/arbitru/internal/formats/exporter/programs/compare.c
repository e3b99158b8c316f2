/* Compares an output with the answer as arbitru does, by the settings above.
   Arguments: input, answer, output. It prints the share earned, from 0 to 1. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#ifndef FLOAT_ABSOLUTE_TOLERANCE
#define FLOAT_ABSOLUTE_TOLERANCE -1
#endif
#ifndef FLOAT_RELATIVE_TOLERANCE
#define FLOAT_RELATIVE_TOLERANCE -1
#endif

typedef struct {
    FILE *file;
    int next;
    long line;
    char *token;
    size_t size, room;
} Text;

static Text want, got;

static int is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static void step(Text *t) {
    t->line += t->next == '\n';
    t->next = getc(t->file);
}

static void open_text(Text *t, const char *name) {
    char start[3];
    if (!(t->file = fopen(name, "rb")) && !(t->file = fopen("/dev/null", "rb"))) exit(1);
    if (fread(start, 1, 3, t->file) != 3 || memcmp(start, "\xef\xbb\xbf", 3)) rewind(t->file);
    step(t);
}

/* Tells whether a token follows, on this line unless across is set. */
static int has_token(Text *t, int across) {
    while (is_space(t->next) && (across || t->next != '\n')) step(t);
    return t->next != EOF && t->next != '\n';
}

static int read_token(Text *t, int across) {
    if (!has_token(t, across)) return 0;
    for (t->size = 0; t->next != EOF && !is_space(t->next); step(t)) {
        if (t->size + 2 > t->room && !(t->token = (char *)realloc(t->token, t->room = 2 * t->room + 64))) exit(1);
        t->token[t->size++] = (char)t->next;
    }
    t->token[t->size] = 0;
    return 1;
}

static int is_number(const Text *t, long double *value) {
    char *end;
    *value = strtold(t->token, &end);
    return strspn(t->token, "+-.0123456789eE") == t->size && end == t->token + t->size && isfinite(*value);
}

static int same_token(void) {
    long double x, y;
    int equal = want.size == got.size && !memcmp(want.token, got.token, want.size);
#ifdef KATTIS
    if ((FLOAT_ABSOLUTE_TOLERANCE >= 0 || FLOAT_RELATIVE_TOLERANCE >= 0) && is_number(&want, &x))
        return is_number(&got, &y) && (fabsl(x - y) <= FLOAT_ABSOLUTE_TOLERANCE ||
            (FLOAT_RELATIVE_TOLERANCE >= 0 && fabsl(x - y) <= FLOAT_RELATIVE_TOLERANCE * fabsl(x)));
#ifndef CASE_SENSITIVE
    equal = equal || (want.size == got.size && !strcasecmp(want.token, got.token));
#endif
    return equal;
#else
    if (TOLERANCE == 0) return equal;
    if (equal) return strcasecmp(got.token + strspn(got.token, "+-"), "nan") != 0;
    if (!is_number(&want, &x) || !is_number(&got, &y)) return 0;
    /* Whole numbers are counts or indexes, where near is not right. */
    if (!strpbrk(want.token, ".eE") && !strpbrk(got.token, ".eE"))
        return x == y && !strcmp(want.token + strspn(want.token, "+-0"), got.token + strspn(got.token, "+-0"));
    return fabsl(x - y) <= TOLERANCE * fmaxl(1, fabsl(x)) * (1 + 1e-9);
#endif
}

static int match(int across) {
    for (;;) {
#ifdef SPACE_CHANGE_SENSITIVE
        for (; is_space(want.next) || is_space(got.next); step(&want), step(&got))
            if (want.next != got.next) return 0;
#endif
        int wanted = read_token(&want, across), given = read_token(&got, across);
        if (!wanted || !given) return wanted == given;
        if (!same_token()) return 0;
    }
}

#ifdef LINES
static void skip_to(Text *t, long line) {
    while (t->line < line && t->next != EOF) step(t);
    if (t->line < line) t->line = line;
}

static int match_line(void) {
    long next = want.line + 1;
    int right = match(0);
    skip_to(&want, next);
    skip_to(&got, next);
    return right;
}

/* Each line earns alone, and the last weight covers the rest of the answer. */
static double share(void) {
    static const double weights[] = {LINES};
    const size_t count = sizeof weights / sizeof *weights;
    double earned = 0;
    for (size_t i = 0; i < count; i++) {
        int right = match_line();
        while (i + 1 == count && has_token(&want, 1)) {
            for (; got.line < want.line; skip_to(&got, got.line + 1)) right &= !has_token(&got, 0);
            right &= match_line();
        }
        earned += right * weights[i];
    }
    return earned;
}
#else
static double share(void) { return match(1); }
#endif

int main(int argc, char **argv) {
    if (argc < 4) return 1;
    open_text(&want, argv[2]);
    open_text(&got, argv[3]);
    double earned = share();
    printf("%.9f\n", earned);
    fputs(earned > 1 - 1e-10 ? "translate:success\n"
          : earned > 0 ? "translate:partial\n" : "translate:wrong\n", stderr);
    return 0;
}
