// MLE: asked for more than
#include <stdlib.h>
int main(void) { volatile char *volatile p = malloc(1L << 40); p[0] = 1; }
