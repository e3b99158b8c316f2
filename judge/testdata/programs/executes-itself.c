// RE: refused the system call execve
#include <unistd.h>
int main(int argc, char **argv) { if (argc == 1) return execl("/proc/self/exe", "again", "x", (char *)0) < 0; }
