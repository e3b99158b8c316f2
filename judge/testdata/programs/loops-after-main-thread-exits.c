// TLE: more than 0.5 s
#include <pthread.h>
void *spin(void *unused) { for (;;); }
int main(void) { pthread_t t; pthread_create(&t, 0, spin, 0); pthread_exit(0); }
