// TLE: suspended itself
#include <signal.h>
int main(void) { raise(SIGSTOP); }
