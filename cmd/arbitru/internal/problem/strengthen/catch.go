package strengthen

import (
	"context"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/problem/strengthen/mutate"
	"arbitru/judge"
)

// A batch is suspects that run as one program. Most survivors pass most inputs, so mutants that change
// different code are tried together, and told apart only when they fail.
type batch []*suspect

func batchesOf(suspects []*suspect, most int) (batches []batch) {
	for _, s := range suspects {
		at := slices.IndexFunc(batches, func(b batch) bool { return len(b) < most && !slices.ContainsFunc(b, s.excludes) })
		if at < 0 {
			at, batches = len(batches), append(batches, nil)
		}
		batches[at] = append(batches[at], s)
	}
	return batches
}

func (s *suspect) excludes(other *suspect) bool {
	return s.family == nil || s.family != other.family || s.isLone() || other.isLone() ||
		slices.Contains(s.apart, other) || s.family.Mutants[s.index].Overlaps(s.family.Mutants[other.index])
}

// isLone reports whether it would often fail a batch.
func (s *suspect) isLone() bool { return s.slow || s.onPanel || s.smallCatches > 0 }

func (b batch) program(limit time.Duration) *judge.Program {
	f := b[0].family
	if f == nil {
		return b[0].program
	}
	var chosen []int
	for _, s := range b {
		chosen = append(chosen, s.index)
	}
	if f.guesses {
		return f.program.With(f.Setting(chosen...), mutate.Fuse(limit/2))
	}
	return f.program.With(f.Setting(chosen...))
}

// A trap is an input with its answer, and the time that each right solution takes on it.
type trap struct {
	judge.Case
	took map[*listed]time.Duration
	// work is the most that one of them takes beyond twice its start.
	work time.Duration
}

// smallInput is the size up to which an input may be tried on hundreds of mutants.
const smallInput = 32 << 10

func (t trap) isSmall() bool { return t.work <= 5*time.Millisecond && t.Input.Size() <= smallInput }

// suits reports whether a trap is cheap enough to rate by a mutant. The guesses' switches slow every step.
func (t trap) suits(s *suspect) bool {
	return t.isSmall() && (!s.isGuess() || t.work <= time.Millisecond)
}

func (t *trap) note(l *listed, took time.Duration) {
	t.took[l] = took
	t.work = max(t.work, took-2*l.quickest)
}

// timeLimits gives the time after which a suspect looks slow, and that after which it surely loses the test.
// A near miss is no catch: it would pass on another day.
func (r *run) timeLimits(t trap, s *suspect) (doubtful, sure time.Duration) {
	var usual time.Duration
	for l, took := range t.took {
		if s.family == nil || s.family.of == l {
			usual = max(usual, took)
		}
	}
	sure = r.limits.Time * 3 / 2
	if s.family != nil {
		sure += 2 * usual
	}
	if s.isGuess() {
		return min(8*time.Millisecond+12*usual, sure), sure
	}
	return min(50*time.Millisecond+6*usual, sure), sure
}

// catch returns those of a batch that lose a trap, and the time that the batch took if it passed.
func (r *run) catch(ctx context.Context, t trap, b batch) (caught []*suspect, took time.Duration, err error) {
	limit, sure := r.timeLimits(t, b[0])
	if r.runsAlone(b[0]) {
		limit = sure
	}
	trial, err := r.bench.Try(ctx, b.program(limit), r.roomy(limit), t.Case)
	if err != nil || trial.Verdict == judge.Accepted {
		return nil, trial.CPU, err
	}
	if len(b) > 1 {
		caught, err = r.tellApart(ctx, t, b, trial.Verdict)
		return caught, 0, err
	}
	if trial.Verdict != judge.TimeLimit {
		return b, 0, nil
	}
	r.mu.Lock()
	// Waiting for each endless loop would take all the time there is, so on a small input doubt is enough.
	isEndless := limit == sure || t.isSmall()
	b[0].endless, b[0].slow = isEndless, !isEndless
	r.mu.Unlock()
	if isEndless {
		return b, 0, nil
	}
	return r.catch(ctx, t, b)
}

func (r *run) runsAlone(s *suspect) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return s.family == nil || s.slow
}

// tellApart runs the parts of a batch that failed. A time-out costs as much as many runs, so it makes more parts.
func (r *run) tellApart(ctx context.Context, t trap, b batch, verdict judge.Verdict) (caught []*suspect, _ error) {
	count := 2 + 8*oneIf(verdict == judge.TimeLimit)
	parts := slices.Collect(slices.Chunk(b, (len(b)+count-1)/count))
	for _, part := range parts {
		more, _, err := r.catch(ctx, t, part)
		caught = append(caught, more...)
		if err != nil {
			return nil, err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(caught) > 0 || slices.ContainsFunc(b, (*suspect).isCostly) {
		return caught, nil
	}
	for i, part := range parts {
		for _, s := range part {
			s.apart = slices.Concat(s.apart, slices.Concat(parts[:i]...), slices.Concat(parts[i+1:]...))
		}
	}
	return nil, nil
}

// loses tries one suspect that is already caught elsewhere, and so is not worth waiting for.
func (r *run) loses(ctx context.Context, t trap, s *suspect) (bool, error) {
	limit, sure := r.timeLimits(t, s)
	trial, err := r.bench.Try(ctx, batch{s}.program(limit), r.roomy(limit), t.Case)
	return err == nil && trial.Verdict != judge.Accepted && (trial.Verdict != judge.TimeLimit || limit == sure), err
}
