package trace

import (
	"time"

	"golang.org/x/sys/unix"
)

// setAlarm interrupts the wait for the program after some time; 0 turns the alarm off. This spares the watchdog a
// thread of its own, which would cost more to wake than its work does. The alarm repeats, because one that comes just
// before the wait begins is missed.
func setAlarm(after time.Duration) {
	var alarm unix.Itimerval
	if after > 0 {
		alarm.Value = unix.NsecToTimeval(int64(after))
		alarm.Interval = unix.NsecToTimeval(int64(time.Millisecond))
	}
	_, _ = unix.Setitimer(unix.ItimerReal, alarm) // fails only for a malformed time
}
