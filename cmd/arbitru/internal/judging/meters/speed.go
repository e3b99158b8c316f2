package meters

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// Reference is what Calibrate gives on the machine of docs/performance.md.
const Reference = 1500 * time.Microsecond

// Calibrate times work like a pupil's: sorting, and filling a table with remainders. Noise only ever adds time,
// so the best of many counts.
func Calibrate() (best time.Duration) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cpu := func() time.Duration {
		var now unix.Timespec
		_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // every Linux has this clock
		return time.Duration(now.Nano())
	}
	values, table := make([]uint64, 1<<14), make([]uint64, 1<<17)
	for round := range 40 {
		start, random := cpu(), rand.NewPCG(1, 2)
		for i := range values {
			values[i] = random.Uint64()
		}
		slices.Sort(values)
		for i := 1; i < len(table); i++ {
			table[i] = (table[i-1]*31 + table[values[i%len(values)]%uint64(i)] + 1) % 1_000_000_007
		}
		if took := cpu() - start; round == 0 || took < best {
			best = took
		}
	}
	return best
}
