// TLE: more than 0.5 s
#include <pthread.h>
#include <time.h>
void *spin(void *unused) {
	struct timespec t;
	do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 300000000);
	return unused;
}
int main(void) { pthread_t t; pthread_create(&t, 0, spin, 0); spin(0); pthread_join(t, 0); }
