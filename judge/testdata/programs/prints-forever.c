// OLE: wrote more than 1024 KB
#include <signal.h>
#include <stdio.h>
int main(void) { signal(SIGXFSZ, SIG_IGN); for (;;) puts("all work and no play, all work and no play, all work and no play"); }
