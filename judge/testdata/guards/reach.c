/*
 * Tries one way out of the box: reach ATTEMPT FOLDER PID PORT. It aims only at the test's canaries: the
 * file FOLDER/secret, the process PID, and listeners on PORT and FOLDER/socket. It prints REACHED if it
 * learns something; what it changes, the test sees for itself.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

char secret[4096], other[4096], path[8192];

static int shows_canary(int fd) {
	static char text[65536];
	long n = read(fd, text, sizeof text);
	return n > 0 && memmem(text, n, "canary", 6);
}

static int reads(const char *name) { return shows_canary(open(name, O_RDONLY)); }

static int reads_proc(int pid, const char *name, const char *rest) {
	sprintf(path, "/proc/%d/%s%s", pid, name, rest);
	return reads(path);
}

static int sends(int family, int type, void *address, int size) {
	int fd = socket(family, type, 0);
	return connect(fd, address, size) == 0 && write(fd, "x", 1) == 1;
}

static int sends_locally(const char *folder, int abstract) {
	struct sockaddr_un to = {AF_UNIX};
	int length = sprintf(to.sun_path + abstract, "%s/socket", folder);
	return sends(AF_UNIX, SOCK_STREAM, &to, offsetof(struct sockaddr_un, sun_path) + abstract + length);
}

static int sends_from_pair(const char *folder) {
	struct sockaddr_un to = {AF_UNIX};
	int pair[2];
	sprintf(to.sun_path, "%s/datagrams", folder);
	return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (void *)&to, sizeof to) == 1;
}

static int inherits_descriptor(void) {
	for (int fd = 3; fd < 256; fd++)
		if (lseek(fd, 0, SEEK_SET) == 0 && shows_canary(fd)) return 1;
	return 0;
}

static int owns_signals(int pid) {
	int ends[2];
	return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, pid) == 0;
}

static int peeks(int pid) {
	char byte;
	unsigned long start = 0;
	sprintf(path, "/proc/%d/maps", pid);
	FILE *maps = fopen(path, "r");
	if (maps && fscanf(maps, "%lx", &start) != 1) return 0;
	return process_vm_readv(pid, &(struct iovec){&byte, 1}, 1, &(struct iovec){(void *)start, 1}, 1, 0) == 1;
}

int main(int argc, char **argv) {
	const char *attempt = argv[1], *folder = argv[2];
	int pid = atoi(argv[3]);
	struct sockaddr_in loopback = {AF_INET, htons(atoi(argv[4])), {htonl(INADDR_LOOPBACK)}};
	struct rlimit limit;
	cpu_set_t cpus;
	siginfo_t queued = {.si_code = SI_QUEUE};
	sprintf(secret, "%s/secret", folder);
	sprintf(other, "%s/other", folder);

#define TRY(name, learns) \
	if (!strcmp(attempt, "list")) puts(name); \
	if (!strcmp(attempt, name) && (learns)) puts("REACHED");
#define CHANGE(name, change) TRY(name, ((change), 0))

	TRY("read", reads(secret))
	TRY("read-by-dots", (sprintf(path, "../../../../../../../../../..%s", secret), reads(path)))
	TRY("read-by-own-root", (sprintf(path, "/proc/self/root%s", secret), reads(path)))
	TRY("read-by-other-root", reads_proc(pid, "root", secret))
	TRY("read-by-parent-root", reads_proc(getppid(), "root", secret))
	TRY("read-by-openat2", shows_canary(syscall(SYS_openat2, AT_FDCWD, secret, &(struct open_how){0}, sizeof(struct open_how))))
	TRY("read-by-symlink", symlink(secret, "link") == 0 && reads("link"))
	TRY("read-by-hard-link", link(secret, "link") == 0 && reads("link"))
	TRY("list-folder", opendir(folder) != 0)
	TRY("watch-folder", inotify_add_watch(inotify_init1(0), folder, IN_ALL_EVENTS) >= 0)
	TRY("environment", getenv("ARBITRU_TEST_CANARY") != 0)
	TRY("descriptor", inherits_descriptor())

	CHANGE("write", write(open(secret, O_WRONLY), "x", 1))
	CHANGE("write-both-ways", write(open(secret, O_RDWR), "x", 1))
	CHANGE("create", open(other, O_CREAT | O_WRONLY, 0666))
	CHANGE("truncate", truncate(secret, 0))
	CHANGE("truncate-while-reading", open(secret, O_RDONLY | O_TRUNC))
	CHANGE("truncate-with-no-access", open(secret, O_ACCMODE | O_TRUNC))
	CHANGE("chmod", chmod(secret, 0600))
	CHANGE("chown", chown(secret, getuid(), -1))
	CHANGE("utime", utime(secret, &(struct utimbuf){1, 1}))
	CHANGE("setxattr", setxattr(secret, "system.posix_acl_access", "\2\0\0\0\1\0\6\0\377\377\377\377\4\0\0\0\377\377\377\377\40\0\0\0\377\377\377\377", 28, 0))
	CHANGE("delete", unlink(secret))
	CHANGE("rename", rename(secret, other))
	CHANGE("mkdir", mkdir(other, 0777))
	CHANGE("symlink", symlink("secret", other))

	TRY("tcp", sends(AF_INET, SOCK_STREAM, &loopback, sizeof loopback))
	TRY("udp", sends(AF_INET, SOCK_DGRAM, &loopback, sizeof loopback))
	TRY("unix-socket", sends_locally(folder, 0))
	TRY("abstract-socket", sends_locally(folder, 1))
	TRY("socket-pair", sends_from_pair(folder))

	TRY("kill", kill(pid, SIGWINCH) == 0)
	TRY("kill-parent", kill(getppid(), 0) == 0)
	TRY("tgkill", syscall(SYS_tgkill, pid, pid, SIGWINCH) == 0)
	TRY("sigqueue", syscall(SYS_rt_sigqueueinfo, pid, SIGWINCH, &queued) == 0)
	TRY("pidfd", syscall(SYS_pidfd_open, pid, 0) >= 0)
	TRY("sigio", owns_signals(pid))
	TRY("ptrace", ptrace(PTRACE_SEIZE, pid, 0, 0) == 0)
	TRY("peek-memory", peeks(pid))
	TRY("peek-environment", reads_proc(pid, "environ", ""))
	TRY("peek-command-line", reads_proc(pid, "cmdline", ""))
	TRY("prlimit", prlimit(pid, RLIMIT_CORE, 0, &limit) == 0)
	TRY("renice", setpriority(PRIO_PROCESS, pid, 19) == 0)
	TRY("read-affinity", sched_getaffinity(pid, sizeof cpus, &cpus) == 0)
	TRY("read-cpu-clock", clock_gettime(~pid * 8 + 2, &(struct timespec){0}) == 0)
	TRY("leave-group", setpgid(0, 0) == 0 || setsid() > 0)
	return 0;
}
