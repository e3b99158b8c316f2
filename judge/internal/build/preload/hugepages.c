/*
 * This library is loaded into a compiler, and never into a program. It changes only how the compiler's memory is paged.
 *
 * GCC maps its heap and its precompiled header by itself, where the settings of malloc do not reach. It then touches
 * thousands of small pages, and each costs a fault. Huge pages save an eighth of its time.
 */
#define _GNU_SOURCE
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, FRESH = MAP_PRIVATE | MAP_ANONYMOUS };

static void *map(void *address, size_t size, int access, int flags, int file, off_t offset)
{
	return (void *)syscall(SYS_mmap, address, size, (long)access, (long)flags, (long)file, offset);
}

static void *map_fresh(void *address, size_t size, int access)
{
	void *memory = map(address, size, access, FRESH, -1, 0);
	if (memory != MAP_FAILED)
		madvise(memory, size, MADV_HUGEPAGE);
	return memory;
}

/* A private mapping of a file acts as a copy of it. A true copy can have huge pages. */
static void *map_copy(void *address, size_t size, int access, int file, off_t offset)
{
	void *memory = map_fresh(address, size, access);
	if (memory != MAP_FAILED && pread(file, memory, size, offset) != (ssize_t)size) {
		munmap(memory, size);
		return MAP_FAILED;
	}
	return memory;
}

void *mmap(void *address, size_t size, int access, int flags, int file, off_t offset)
{
	void *memory = MAP_FAILED;
	if (size >= HUGE_PAGE && access == (PROT_READ | PROT_WRITE)) {
		if (flags == FRESH)
			memory = map_fresh(address, size, access);
		/* Of all files, only a precompiled header asks for an address. */
		else if (flags == MAP_PRIVATE && address != NULL)
			memory = map_copy(address, size, access, file, offset);
	}
	return memory != MAP_FAILED ? memory : map(address, size, access, flags, file, offset);
}

void *mmap64(void *, size_t, int, int, int, off64_t) __attribute__((alias("mmap")));
