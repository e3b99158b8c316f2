/* An input validator that accepts only the inputs which arbitru checked when it wrote this package.
   It knows nothing of the problem's constraints: replace it before you add a test. */
#include <stdio.h>

int main(void) {
    static const unsigned long long known[] = {HASHES};
    unsigned long long hash = 14695981039346656037ULL; /* FNV-1a */
    for (int c; (c = getchar()) != EOF;) hash = (hash ^ (unsigned)c) * 1099511628211ULL;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i] == hash) return 42;
    fputs("this is not one of the exported inputs\n", stderr);
    return 43;
}
