package strengthen

import (
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/problems/units"
)

// A batch is suspects that run as one program. Most mutants that pass the tests also pass most inputs, so those that
// change different code are switched on together, and are told apart only when the batch fails.
type batch []*suspect

// batchesOf packs suspects into batches of at most a given size.
func batchesOf(suspects []*suspect, most int) (batches []batch) {
	for _, s := range suspects {
		hasRoom := func(b batch) bool { return len(b) < most && !slices.ContainsFunc(b, s.cannotRunWith) }
		if at := slices.IndexFunc(batches, hasRoom); at >= 0 {
			batches[at] = append(batches[at], s)
		} else {
			batches = append(batches, batch{s})
		}
	}
	return batches
}

func (s *suspect) cannotRunWith(other *suspect) bool {
	if !s.isMutant() || s.set != other.set {
		return true
	}
	return s.oftenFails() || other.oftenFails() || slices.Contains(s.apart, other) || s.mutant().Overlaps(other.mutant())
}

// oftenFails reports whether a mutant would spoil the batches that it was in.
func (s *suspect) oftenFails() bool { return s.slow || s.isRater || s.smallCatches > 0 }

// program gives the program that behaves as the batch, for a run with a time limit.
func (b batch) program(limit time.Duration) *judge.Program {
	set := b[0].set
	if set == nil {
		return b[0].program
	}
	var chosen []int
	for _, s := range b {
		chosen = append(chosen, s.index)
	}
	if set.bold {
		return set.program.With(set.Setting(chosen...), mutate.CrashAfter(limit/2))
	}
	return set.program.With(set.Setting(chosen...))
}

// A solvedCase is an input with its answer, and the time that each right solution takes on it.
type solvedCase struct {
	judge.Case
	took map[*solution]time.Duration
	// work is the longest that a right solution spends on solving it, as against starting up.
	work time.Duration
}

func newSolvedCase(c judge.Case) solvedCase {
	return solvedCase{Case: c, took: map[*solution]time.Duration{}}
}

// smallInput is the size up to which an input may be tried on hundreds of mutants.
const smallInput = 32 << 10

func (c solvedCase) isSmall() bool {
	return c.work <= 5*time.Millisecond && c.Input.Size() <= smallInput
}

// isCheapFor reports whether a mutant runs quickly enough on the case to rate it.
// The switches of the bold mutants slow every step, so those need a smaller case still.
func (c solvedCase) isCheapFor(s *suspect) bool {
	return c.isSmall() && (!s.isBold() || c.work <= time.Millisecond)
}

func (c *solvedCase) noteTime(s *solution, took time.Duration) {
	c.took[s] = took
	startingUp := 2 * s.quickest // doubled, as it varies
	c.work = max(c.work, took-startingUp)
}

// timeLimits gives the time after which a suspect looks slow on a case, and that after which it surely fails.
// The second is well above the problem's limit: a near miss is no catch, as it would pass on another day.
func (r *run) timeLimits(c solvedCase, s *suspect) (doubtful, sure time.Duration) {
	var usual time.Duration
	for right, took := range c.took {
		if !s.isMutant() || s.set.of == right {
			usual = max(usual, took)
		}
	}
	sure = r.limits.Time * 3 / 2
	if s.isMutant() {
		sure += 2 * usual
	}
	if s.isBold() {
		return min(8*time.Millisecond+12*usual, sure), sure
	}
	return min(50*time.Millisecond+6*usual, sure), sure
}

// tryProgram runs a suspect's program, with some extra memory for the switches of its mutants.
func (r *run) tryProgram(ctx context.Context, program *judge.Program, limit time.Duration, c judge.Case) (judge.Trial, error) {
	limits := r.limits
	limits.Time = limit
	limits.Memory += 256 * units.KiB
	return r.bench.Try(ctx, program, limits, c)
}

// catch returns the suspects of a batch that fail on a case. If the whole batch passes, it gives the time taken.
func (r *run) catch(ctx context.Context, c solvedCase, b batch) (caught []*suspect, took time.Duration, err error) {
	limit, sure := r.timeLimits(c, b[0])
	if r.needsFullTime(b[0]) {
		limit = sure
	}
	trial, err := r.tryProgram(ctx, b.program(limit), limit, c.Case)
	if err != nil || trial.Verdict == judge.Accepted {
		return nil, trial.CPU, err
	}
	if len(b) > 1 {
		caught, err = r.tellApart(ctx, c, b, trial.Verdict)
		return caught, 0, err
	}
	if trial.Verdict != judge.TimeLimit {
		return b, 0, nil
	}
	// Waiting out every endless loop would take all the time there is, so on a small case looking slow is enough.
	isEndless := limit == sure || c.isSmall()
	r.mu.Lock()
	b[0].endless = isEndless
	b[0].slow = !isEndless
	r.mu.Unlock()
	if isEndless {
		return b, 0, nil
	}
	// It is now marked as slow, so this second run has the full time.
	return r.catch(ctx, c, b)
}

func (r *run) needsFullTime(s *suspect) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !s.isMutant() || s.slow
}

// tellApart splits a batch that failed, and runs each part.
func (r *run) tellApart(ctx context.Context, c solvedCase, b batch, verdict judge.Verdict) (caught []*suspect, _ error) {
	count := 2
	if verdict == judge.TimeLimit {
		count = 10 // one time-out costs as much as many runs, so it pays to split further
	}
	parts := slices.Collect(slices.Chunk(b, (len(b)+count-1)/count))
	for _, part := range parts {
		more, _, err := r.catch(ctx, c, part)
		if err != nil {
			return nil, err
		}
		caught = append(caught, more...)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(caught) > 0 || slices.ContainsFunc(b, (*suspect).isCostly) {
		return caught, nil
	}
	// The mutants go wrong only together, so from now on those of different parts do not share a batch.
	for i, part := range parts {
		others := slices.Concat(slices.Concat(parts[:i]...), slices.Concat(parts[i+1:]...))
		for _, s := range part {
			s.apart = slices.Concat(s.apart, others)
		}
	}
	return nil, nil
}

// failsQuickly tries a suspect that another input has caught already. If it only looks slow, it is not waited for.
func (r *run) failsQuickly(ctx context.Context, c solvedCase, s *suspect) (bool, error) {
	limit, sure := r.timeLimits(c, s)
	trial, err := r.tryProgram(ctx, batch{s}.program(limit), limit, c.Case)
	if err != nil {
		return false, err
	}
	if trial.Verdict == judge.TimeLimit {
		return limit == sure, nil
	}
	return trial.Verdict != judge.Accepted, nil
}
