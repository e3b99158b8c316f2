// Package filter owns the seccomp allow-list: which system calls a sandboxed
// program may make, and which of them its tracer gets to watch. The kernel
// enforces every refusal by itself, with or without a tracer.
package filter

import (
	"strings"

	"golang.org/x/sys/unix"
)

// Profile selects one of the allow-lists.
type Profile int

const (
	// Exact allows one process. It is stopped before each call that can release memory, so that no peak is missed.
	Exact Profile = iota
	// Coarse is Exact without those stops.
	Coarse
	// Build is a compiler: it may start processes and manage files in its box.
	Build
)

// LargeRequest is the size from which the tracer sees a request for memory.
const LargeRequest = 256 << 20

// A rule decides some system calls. Its cases are tried in order, and if none holds, otherwise applies.
type rule struct {
	calls     string
	cases     []when
	otherwise action
}

type action uint32

const (
	allow action = unix.SECCOMP_RET_ALLOW
	watch action = unix.SECCOMP_RET_TRACE
	// refuse skips the call and raises SIGSYS, from which the tracer learns its name.
	refuse action = unix.SECCOMP_RET_TRAP
	// pretend skips the call and reports success.
	pretend action = unix.SECCOMP_RET_ERRNO
)

// fail skips a call and returns an error. It is for calls that libraries merely try, which are not worth reporting.
func fail(errno unix.Errno) action { return unix.SECCOMP_RET_ERRNO | action(errno) }

const harmless = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
	dup dup2 dup3 sendfile copy_file_range ftruncate
	stat lstat fstat fstatat newfstatat statx statfs fstatfs access faccessat faccessat2
	readlink readlinkat getdents getdents64 getcwd chdir fchdir
	mprotect msync membarrier futex set_robust_list set_tid_address rseq arch_prctl
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
	restart_syscall pause alarm setitimer getitimer nanosleep
	time times gettimeofday getrusage getrlimit sysinfo uname getrandom
	getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
	getcpu sched_yield sched_get_priority_min sched_get_priority_max
	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2
	wait4 waitid exit exit_group`

// Landlock does not cover changes of mode, owner, times or attributes, and a
// lock on a shared file would let one run talk to another.
const ignored = `chmod fchmod fchmodat utimensat flock fsync fdatasync fadvise64 setrlimit`

// The first two take their arguments in memory, where a filter cannot look.
// Libraries try all three, and fall back on older calls.
const unsupported = `clone3 openat2 pidfd_open`

func rules(profile Profile, token uint64) []rule {
	common := []rule{
		{calls: harmless, otherwise: allow},
		{calls: ignored, otherwise: pretend},
		{calls: unsupported, otherwise: fail(unix.ENOSYS)},
		// fallocate could fill the disk without making any file longer.
		{calls: "fallocate", otherwise: fail(unix.EOPNOTSUPP)},
		{"prlimit64", []when{{refuse, anyBit(0, all)}, {pretend, anyBit(2, all)}, {pretend, wide(2)}}, allow},
		// These calls can ask about another process. A clock names a process if its id is negative and lacks the
		// thread bit.
		{"sched_getaffinity", []when{{fail(unix.ENOSYS), anyBit(0, all)}}, allow},
		{"clock_gettime clock_getres clock_nanosleep", []when{
			{allow, oneOf(0, ownProcessClock)},
			{fail(unix.EINVAL), masked(0, 1<<31|threadClock, 1<<31)},
		}, allow},
		{"ioctl", []when{{allow, oneOf(1, unix.TIOCINQ, fionbio, fioclex, fionclex)}}, fail(unix.ENOTTY)},
		{"fcntl", []when{
			{allow, below(1, unix.F_SETFL+1)},
			{allow, oneOf(1, unix.F_DUPFD_CLOEXEC)},
		}, fail(unix.EINVAL)},
		{"prctl", []when{{allow, oneOf(0, unix.PR_SET_NAME, unix.PR_GET_NAME)}}, fail(unix.EINVAL)},
		{"open", openCases(profile, 1), allow},
		{"openat", openCases(profile, 2), allow},
	}
	if profile == Build {
		return append(common, buildRules()...)
	}
	return append(append(common, memoryRules(profile)...), programRules(token)...)
}

const (
	all = ^uint32(0)

	threadClock     = 4
	ownProcessClock = all&^7 | 2

	fionbio  = 0x5421
	fionclex = 0x5450
	fioclex  = 0x5451

	threadFlags = unix.CLONE_VM | unix.CLONE_SIGHAND | unix.CLONE_THREAD
	// With any of these flags, a new task would escape from the tracer, from its parent or from the namespaces.
	escapeFlags = unix.CLONE_UNTRACED | unix.CLONE_PARENT | unix.CLONE_NEWNS | unix.CLONE_NEWUSER |
		unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
)

func openCases(profile Profile, flags int) []when {
	// Before its third version Landlock lets a file be truncated by an open that asks for no writing.
	cases := []when{
		{fail(unix.EACCES), masked(flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_TRUNC)},
		{fail(unix.EACCES), masked(flags, unix.O_ACCMODE, unix.O_ACCMODE)},
		// A file without a name would escape the count of bytes in the box.
		{fail(unix.EOPNOTSUPP), anyBit(flags, unix.O_TMPFILE&^unix.O_DIRECTORY)},
	}
	if profile == Build {
		return cases
	}
	return append(cases,
		when{watch, anyBit(flags, unix.O_RDWR)},
		when{watch, masked(flags, unix.O_ACCMODE|unix.O_CREAT, unix.O_CREAT)})
}

func memoryRules(profile Profile) []rule {
	release := allow
	if profile == Exact {
		release = watch
	}
	const sharedAnonymous = unix.MAP_SHARED | unix.MAP_ANONYMOUS
	return []rule{
		{"mmap", []when{
			{fail(unix.EINVAL), anyBit(3, unix.MAP_HUGETLB)},
			{watch, masked(3, sharedAnonymous, sharedAnonymous)},
			{watch, wide(1)},
			{watch, anyBit(1, ^uint32(LargeRequest-1))},
			{release, anyBit(3, unix.MAP_FIXED)},
		}, allow},
		{"mremap", []when{{watch, wide(2)}, {watch, anyBit(2, ^uint32(LargeRequest-1))}}, release},
		{"brk", []when{{release, anyBit(0, all)}, {release, wide(0)}}, allow},
		{
			"madvise", []when{{release, oneOf(2, unix.MADV_DONTNEED, unix.MADV_FREE)},
				{allow, below(2, unix.MADV_DONTNEED)}}, fail(unix.EINVAL),
		},
		{calls: "munmap", otherwise: release},
	}
}

func programRules(token uint64) []rule {
	return []rule{
		{calls: "creat", otherwise: allow},
		{calls: "pipe pipe2", otherwise: watch},
		socketPairs(watch),
		{calls: "umask", otherwise: pretend},
		{"clone", []when{{refuse, anyBit(0, escapeFlags)}, {allow, masked(0, threadFlags, threadFlags)}}, refuse},
		// The tracer must tell a program that kills itself from one that the machine killed.
		{"kill tkill tgkill", []when{{watch, isSelf(0)}}, refuse},
		// Only the launcher knows the token, which it passes in a register that exec ignores.
		{"execve execveat", []when{{allow, is64(5, token)}}, refuse},
	}
}

func buildRules() []rule {
	return []rule{
		{calls: `mmap munmap mremap brk madvise fork vfork execve execveat pipe pipe2 umask creat
			mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink symlinkat
			sendto recvfrom recvmsg`, otherwise: allow},
		{"clone", []when{{refuse, anyBit(0, escapeFlags)}}, allow},
		{"kill tkill tgkill", []when{{allow, isSelf(0)}}, fail(unix.EPERM)},
		socketPairs(allow),
	}
}

// socketPairs allows the pairs of sockets that Rust's compiler and Java's file classes need. Unlike a datagram socket,
// these kinds can reach nothing but their other end.
func socketPairs(then action) rule {
	return rule{"socketpair", []when{
		{refuse, anyBit(0, ^uint32(unix.AF_UNIX))},
		{then, masked(1, 0xff, unix.SOCK_STREAM)},
		{then, masked(1, 0xff, unix.SOCK_SEQPACKET)},
	}, refuse}
}

// numbers gives the numbers of the rule's calls. It leaves out those that this architecture lacks.
func (r rule) numbers() []uint32 {
	var numbers []uint32
	for name := range strings.FieldsSeq(r.calls) {
		if number, exists := native.SyscallNames[name]; exists {
			numbers = append(numbers, uint32(number))
		}
	}
	return numbers
}
