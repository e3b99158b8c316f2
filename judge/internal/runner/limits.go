package runner

import (
	"cmp"
	"strconv"
	"time"

	"arbitru/judge/internal/language"
	"arbitru/problems/units"
)

// Limits is judge.Limits.
type Limits struct {
	Time                  time.Duration
	Memory, Stack, Output units.Bytes
}

// MaxOutput is the most that a program may write.
func (l Limits) MaxOutput() units.Bytes { return cmp.Or(l.Output, 64*units.MiB) }

// Deadline is where a program is killed. It lies past the limit so that a near miss can be told from a hopeless one.
func (l Limits) Deadline() time.Duration { return l.Time + l.Time/10 }

// Wall is how long a program may take by the clock.
func (l Limits) Wall() time.Duration { return 2*l.Time + time.Second }

// limitValues are the placeholders by which a runtime learns the limits.
func limitValues(limits Limits) language.Values {
	kib := func(size units.Bytes) string { return strconv.FormatInt(int64(size/units.KiB), 10) }
	stack := limits.Stack
	if stack == 0 {
		stack = limits.Memory
	}
	return language.Values{
		"memory_kib":    kib(limits.Memory),
		"heap_kib":      kib(2*limits.Memory + 32*units.MiB),
		"heap_goal_kib": kib(max(limits.Memory*9/10, 16*units.MiB)),
		"stack_kib":     kib(min(max(stack, units.MiB), units.GiB)),
	}
}
