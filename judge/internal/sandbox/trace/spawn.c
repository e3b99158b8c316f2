/* The steps between fork and exec, where no Go code may run. */
#define _GNU_SOURCE
#include "spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef SYS_landlock_restrict_self
#define SYS_landlock_restrict_self 446
#endif

/* The child borrows the launcher's memory, so the launcher reads a failure from s. */
static void must(struct spawn *s, const char *step, long result)
{
	if (result >= 0)
		return;
	s->failed_step = step;
	s->failed_errno = errno;
	_exit(127);
}

static void __attribute__((noinline, noreturn)) become_program(struct spawn *s)
{
	/* Its own session leaves it no terminal, and lets one signal kill all that it starts. */
	pid_t self = s->child = setsid();
	must(s, "start a session", self);
	for (int fd = 0; fd < 3; fd++)
		must(s, "connect the standard streams", dup2(s->stdio[fd], fd));
	must(s, "enter the box", chdir(s->folder));
	umask(s->umask);
	for (int i = 0; i < SPAWN_LIMITS; i++) {
		struct rlimit limit = {s->limits[i].value, s->limits[i].value};
		must(s, "set resource limits", setrlimit(s->limits[i].resource, &limit));
	}
	if (s->ruleset >= 0)
		must(s, "apply Landlock", syscall(SYS_landlock_restrict_self, s->ruleset, 0));
	must(s, "ask to be traced (ptrace)", ptrace(PTRACE_TRACEME, 0, 0, 0));

	s->filter[s->self_slot].k = self;
	struct sock_fprog filter = {s->filter_length, s->filter};
	must(s, "apply the seccomp filter", syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter));

	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	if (s->executable >= 0)
		syscall(SYS_execveat, s->executable, "", s->argv, s->envp, AT_EMPTY_PATH, s->token);
	else
		syscall(SYS_execve, s->argv[0], s->argv, s->envp, 0, 0, s->token);
	must(s, "execute the program", -1);
	__builtin_unreachable();
}

pid_t arbitru_spawn(struct spawn *s)
{
	/* Go's signal handlers must not run in the child. */
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	pid_t pid = vfork();
	if (pid == 0)
		become_program(s);
	if (pid < 0) {
		s->failed_step = "start a process";
		s->failed_errno = errno;
	}
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return pid;
}

static void do_nothing(int number) { (void)number; }

/*
 * An ignored signal would stay ignored in every program. SIGCHLD gets its
 * default too, so that a tracee's stop wakes no thread but the one that waits.
 * SIGALRM only interrupts that wait.
 */
void arbitru_reset_signals(void)
{
	for (int number = 1; number < NSIG; number++) {
		struct sigaction action;
		if (number == SIGCHLD || (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN))
			signal(number, SIG_DFL);
	}
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_ONSTACK}, NULL);
	sigset_t alarm;
	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	pthread_sigmask(SIG_UNBLOCK, &alarm, NULL);
}
