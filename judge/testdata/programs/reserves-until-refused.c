// MLE: asked for more than
#include <stdlib.h>
int main(void) { void *volatile p; do p = malloc(100 << 20); while (p); abort(); }
