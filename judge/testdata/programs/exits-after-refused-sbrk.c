// MLE: asked for more than
#include <unistd.h>
int main(void) { return sbrk(1L << 40) == (void *)-1; }
