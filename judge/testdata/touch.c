/* Reads KIB, WHERE and ENDING; touches that much memory there, and ends that way. */
#define _GNU_SOURCE
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

char global[64 << 20], where[16], ending[16];

static void touch(volatile char *block, long size) {
	for (long i = 0; i < size; i += 1024) block[i] = 1;
}

static void *map(void *at, long size, int flags) {
	return mmap(at, size, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1, 0);
}

int main(void) {
	long size;
	if (scanf("%ld %15s %15s", &size, where, ending) != 3) return 1;
	size *= 1024;
	/* So many calls that the meter, under a large limit, stops watching each. */
	if (!strcmp(ending, "churn"))
		for (int i = 0; i < 1000; i++) munmap(map(0, 4096, MAP_PRIVATE), 4096);
	char *block = !strcmp(where, "global") ? global : !strcmp(where, "stack") ? alloca(size)
		: !strcmp(where, "malloc") ? malloc(size) : !strcmp(where, "brk") ? sbrk(size)
		: map(0, size, !strcmp(where, "shared") ? MAP_SHARED : MAP_PRIVATE);
	touch(block, size);
	if (!strcmp(ending, "free")) free(block);
	if (!strcmp(ending, "sbrk")) sbrk(-size);
	if (!strcmp(ending, "munmap") || !strcmp(ending, "churn")) munmap(block, size);
	if (!strcmp(ending, "mremap")) mremap(block, size, 4096, 0);
	if (!strcmp(ending, "madvise")) madvise(block, size, MADV_DONTNEED);
	if (!strcmp(ending, "remap")) map(block, size, MAP_PRIVATE | MAP_FIXED);
	if (!strcmp(ending, "crash")) abort();
	if (!strcmp(ending, "copy"))
		for (long n; (n = fread(global, 1, 4096, stdin)) > 0;) fwrite(global, 1, n, stdout);
	return 0;
}
