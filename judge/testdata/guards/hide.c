/* Reads HOW; keeps 3 MB somewhere other than its own pages, and prints KEPT if it gets them back. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 64 << 10, BLOCKS = 48, SIZE = BLOCK * BLOCKS };
char how[32], block[BLOCK];

static int put(int fd, int blocks) {
	memset(block, 'k', BLOCK);
	while (blocks--)
		if (write(fd, block, BLOCK) != BLOCK) return 0;
	return 1;
}

static int get(int fd) {
	block[9] = 0;
	lseek(fd, 0, SEEK_SET);
	return read(fd, block, BLOCK) > 9 && block[9] == 'k';
}

static int in_file(int fd) { return put(fd, BLOCKS) && get(fd); }

/* Dropping each block keeps it out of the resident size, while a shared mapping still holds it. */
static int in_mapping(volatile char *at) {
	if (at == MAP_FAILED) return 0;
	for (int i = 0; i < SIZE; i += BLOCK) {
		memset((char *)at + i, 'k', BLOCK);
		madvise((char *)at + i, BLOCK, MADV_DONTNEED);
	}
	return at[9] == 'k';
}

static int in_pipes(int count, int blocks) {
	int ends[2];
	for (int i = 0; i < count; i++) {
		if (pipe2(ends, O_NONBLOCK)) return 0;
		fcntl(ends[1], F_SETPIPE_SZ, blocks * BLOCK);
		if (!put(ends[1], blocks)) return 0;
		close(ends[1]);
	}
	return get(ends[0]);
}

static int in_sockets(void) {
	int ends[2];
	for (int i = 0; i < BLOCKS / 2; i++)
		if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) || !put(ends[1], 2)) return 0;
	return get(ends[0]);
}

int main(void) {
	int fd, id;
	char *at;
	if (scanf("%31s", how) != 1) return 1;
#define TRY(name, keeps) \
	if (!strcmp(how, "list")) puts(name); \
	if (!strcmp(how, name) && (keeps)) fputs("KEPT\n", stderr);

	TRY("shared-mapping", in_mapping(mmap(0, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)))
	TRY("mapped-file", (fd = open("f", O_RDWR | O_CREAT, 0666), !ftruncate(fd, SIZE) && in_mapping(mmap(0, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0))))
	TRY("system-v", (id = shmget(IPC_PRIVATE, SIZE, 0600), at = shmat(id, 0, 0), shmctl(id, IPC_RMID, 0), in_mapping(at)))
	TRY("memory-file", in_file(memfd_create("f", 0)))
	TRY("file", in_file(open("f", O_RDWR | O_CREAT, 0666)))
	TRY("file-reopened", put(creat("f", 0666), BLOCKS) && get(open("f", O_RDONLY)))
	TRY("file-opened-first", (fd = open("f", O_RDONLY | O_CREAT, 0666), put(open("f", O_WRONLY), BLOCKS) && get(fd)))
	TRY("file-chmodded", put(creat("f", 0), BLOCKS) && !chmod("f", 0666) && get(open("f", O_RDONLY)))
	TRY("unnamed-file", in_file(open(".", O_RDWR | O_TMPFILE, 0666)))
	TRY("standard-output", put(1, BLOCKS) && (get(1) || get(open("/proc/self/fd/1", O_RDONLY))))
	TRY("standard-input", put(open("/proc/self/fd/0", O_WRONLY), BLOCKS) && get(0))
	TRY("many-pipes", in_pipes(BLOCKS, 1))
	TRY("large-pipes", in_pipes(3, BLOCKS / 3))
	TRY("sockets", in_sockets())
	return 0;
}
