// OK:
#include <time.h>
int main(void) { while (clock() < 450000) for (volatile int i = 0; i < 9999; i++); }
