// TLE: more than 0.5 s
#include <time.h>
int main(void) { while (clock() < 520000) for (volatile int i = 0; i < 9999; i++); }
