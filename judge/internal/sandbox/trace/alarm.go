package trace

import (
	"time"

	"golang.org/x/sys/unix"
)

// setAlarm has a wait for the program interrupted after some time, or never if that is 0. The watchdog thus needs
// no thread of its own, whose waking would cost more than its work. An alarm that comes just before the wait
// is missed, so it repeats.
func setAlarm(after time.Duration) {
	var alarm unix.Itimerval
	if after > 0 {
		alarm.Value = unix.NsecToTimeval(int64(after))
		alarm.Interval = unix.NsecToTimeval(int64(time.Millisecond))
	}
	_, _ = unix.Setitimer(unix.ItimerReal, alarm) // fails only for a malformed time
}
