// TLE: more than 0.5 s
#include <signal.h>
int main(void) { signal(SIGXCPU, SIG_IGN); for (;;); }
