// OK: refused the system call clone (fork)
#include <stdlib.h>
int main(void) { system("pause"); }
