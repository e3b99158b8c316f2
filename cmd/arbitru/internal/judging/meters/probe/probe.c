/* Reads KIB and MS; touches that much memory and frees it, then computes for that long. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void)
{
	long kib, ms;
	if (scanf("%ld %ld", &kib, &ms) != 2)
		return 1;
	volatile char *block = malloc(kib * 1024 + 1);
	for (long i = 0; i < kib * 1024; i += 1024)
		block[i] = 1;
	free((void *)block);
	while (clock() < ms * (CLOCKS_PER_SEC / 1000))
		for (volatile int i = 0; i < 10000; i++)
			;
	return 0;
}
