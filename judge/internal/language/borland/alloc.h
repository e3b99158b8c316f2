#include <stdlib.h>
#define farmalloc malloc
#define farcalloc calloc
#define farfree free
