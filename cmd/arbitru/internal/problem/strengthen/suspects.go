package strengthen

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// More submissions than this would leave the search no time.
const mostSubmissions = 100

// Suspect is a program that may be wrong: a listed solution, a mutant of one, or a stored submission.
type Suspect struct {
	File string
	// Line, Was and Now are a mutant's change.
	Line     int
	Was, Now string
	// Submission is an id, or 0.
	Submission int64
}

func (s Suspect) String() string {
	switch {
	case s.Submission != 0:
		return fmt.Sprint("submission ", s.Submission)
	case s.Line == 0:
		return s.File
	}
	return fmt.Sprintf("%s:%d: %s → %s", s.File, s.Line, s.Was, s.Now)
}

// A suspect is a Suspect with the means to run it, and what has been learnt of it.
type suspect struct {
	Suspect
	// A mutant has a set, and an index in it. Any other suspect has a program of its own.
	set     *mutantSet
	index   int
	program *judge.Program

	// knownToPass is set if it has been judged on today's tests already, and passed them.
	knownToPass bool
	// caughtBefore is set if one of today's tests catches it, and smallCatches counts the small ones that do.
	caughtBefore bool
	smallCatches int
	// slow is set if it took far longer than its solution on a large input, and endless if it ran out of time.
	slow, endless bool
	// apart holds the mutants that must not share its batch, as they go wrong only together.
	apart []*suspect
	// tries counts the inputs of the search that it ran on, and hits those that caught it.
	tries, hits int
	// isRater is set if it is used to rate small inputs; see raters.go.
	isRater bool
}

func (s *suspect) isMutant() bool { return s.set != nil }

func (s *suspect) mutant() mutate.Mutant { return s.set.Mutants[s.index] }

// isBold reports whether it is one of the bolder mutants, which only rate inputs and are never counted.
func (s *suspect) isBold() bool { return s.isMutant() && s.set.bold }

// isListed reports whether it is a solution that problem.toml lists as wrong, although it passes every test.
func (s *suspect) isListed() bool { return !s.isMutant() && s.Submission == 0 }

// passesAllTests is never true of a bold mutant, which runs only on the small tests.
func (s *suspect) passesAllTests() bool { return !s.caughtBefore && !s.isBold() }

// isCostly reports whether catching it a second time is not worth the wait.
func (s *suspect) isCostly() bool { return s.endless || s.slow }

// A mutant that fewer small tests than this catch marks a step of the solution that the tests hardly try.
const enoughSmallCatches = 3

// isSettled reports whether today's tests catch it so well that the search can leave it out.
func (s *suspect) isSettled() bool { return s.smallCatches >= enoughSmallCatches }

// gatherSuspects builds the suspects, as many as there is time for.
func (r *run) gatherSuspects(ctx context.Context) error {
	for _, s := range r.solutions {
		if s.got.Verdict == judge.Accepted && !s.isRight() {
			r.suspects = append(r.suspects, &suspect{Suspect: Suspect{File: s.File}, program: s.program, knownToPass: true})
		}
	}
	if finished, err := r.inTime(ctx, submissionsShare, r.gatherSubmissions); err != nil {
		return err
	} else if !finished {
		r.warn(i18n.Text("strengthen.no_time_for_submissions"))
	}
	_, err := r.inTime(ctx, buildingShare, r.gatherMutants) // it gives its own warnings
	return err
}

// gatherSubmissions makes suspects of the latest submissions with full marks, each source once.
func (r *run) gatherSubmissions(ctx context.Context) error {
	if r.Stored == nil {
		return nil
	}
	ids, err := r.withFullMarks(ctx)
	if err != nil {
		return err
	}
	seen := map[[sha256.Size]byte]bool{}
	found := make([]*suspect, mostSubmissions)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.Judge.Jobs())
	for _, id := range slices.Backward(ids) {
		var source judge.Source
		if source, err = r.Stored.Store.Source(ctx, id); err != nil {
			break
		}
		digest := sha256.Sum256(source.Data)
		if seen[digest] {
			continue
		}
		if len(seen) == mostSubmissions {
			r.warn(i18n.Text("strengthen.only_latest", "count", mostSubmissions))
			break
		}
		at := len(seen)
		seen[digest] = true
		group.Go(func() (err error) {
			found[at], err = r.suspectSubmission(ctx, id, source)
			return err
		})
	}
	err = errors.Join(group.Wait(), err)
	r.suspects = append(r.suspects, slices.DeleteFunc(found, func(s *suspect) bool { return s == nil })...)
	return err
}

// withFullMarks lists the submissions that were accepted under the problem's own limits, oldest first.
func (r *run) withFullMarks(ctx context.Context) (ids []int64, err error) {
	err = r.Stored.Store.Results(ctx, r.Filter, func(result store.Result) error {
		if result.Judgement.Verdict == judge.Accepted && result.TimeOverride == 0 && result.MemoryOverride == 0 {
			ids = append(ids, result.ID)
		}
		return nil
	})
	return ids, err
}

// suspectSubmission returns nil for a submission that cannot be built here.
func (r *run) suspectSubmission(ctx context.Context, id int64, source judge.Source) (*suspect, error) {
	stored, err := r.Stored.Store.Result(ctx, id, store.Latest)
	if err != nil {
		return nil, err
	}
	program, err := r.compile(ctx, source)
	if err != nil && ctx.Err() == nil {
		r.warn(i18n.Text("strengthen.submission_unbuilt", "id", id))
	}
	if err != nil {
		return nil, ctx.Err()
	}
	isCurrent := stored.Judgement.ProblemDigest == r.Problem.Digest
	return &suspect{Suspect: Suspect{Submission: id}, program: program, knownToPass: isCurrent}, nil
}
