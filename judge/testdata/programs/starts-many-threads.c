// RE: more than 64 threads
#include <pthread.h>
#include <unistd.h>
void *rest(void *unused) { sleep(5); return unused; }
int main(void) { pthread_t t; for (int i = 0; i < 300; i++) pthread_create(&t, 0, rest, 0); }
