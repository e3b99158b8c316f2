package judge

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"arbitru/judge/internal/guess"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/testgen"
)

// searchRounds says how many more inputs the model is given in each round: the tiniest ones in order, and random
// small ones that have a shape. Most problems need only the first round.
var searchRounds = []struct{ tiny, probes int }{{48, 32}, {96, 48}, {192, 64}, {320, 112}}

// redraws is how often a test is drawn from its case before it counts as a repeat.
const redraws = 6

// An answerSearch looks for the rare answers of one fair plan.
type answerSearch struct {
	bench  *Workbench
	plan   *problems.FairPlan
	reader guess.Reader

	nextTiny func() ([]byte, bool)
	close    func()
	probes   []testgen.Case
	probed   int
	// candidates holds all that the rounds so far have found, and ends says where each round's end.
	candidates []guess.Candidate
	ends       []int
	seen       map[string]bool
}

func newAnswerSearch(w *Workbench, plan *problems.FairPlan, reader guess.Reader) *answerSearch {
	s := &answerSearch{bench: w, plan: plan, reader: reader, seen: map[string]bool{}}
	s.probes = plan.Description().Probes()
	s.nextTiny, s.close = iter.Pull(plan.Description().Tiny())
	return s
}

// choose gives the plan's tests inputs that are not among those taken.
func (s *answerSearch) choose(ctx context.Context, taken map[string]bool) ([]pick, []guess.Candidate, error) {
	picks, drawn, err := s.draw(ctx, maps.Clone(taken))
	if err != nil {
		return nil, nil, err
	}
	var choice *guess.Choice
	for round := range searchRounds {
		if round == len(s.ends) {
			if err := s.searchOn(ctx); err != nil {
				return nil, nil, err
			}
		}
		choice = guess.Choose(drawn, s.plan.Named, s.candidates[:s.ends[round]], taken)
		if choice.IsSettled(s.reader.Words) {
			break
		}
	}
	for k, test := range choice.Tests {
		picks[k].Input = test.Input
	}
	return picks, choice.Tests, nil
}

// draw draws each test from its own case, and again while that repeats an input. It adds those inputs to taken.
func (s *answerSearch) draw(ctx context.Context, taken map[string]bool) ([]pick, []guess.Candidate, error) {
	picks := make([]pick, len(s.plan.Drawn))
	drawn := make([]guess.Candidate, len(picks))
	err := s.bench.each(len(picks), func(k int) (err error) {
		drawn[k], err = s.drawOne(ctx, k, 0)
		return err
	})
	for k := range picks {
		for err == nil && taken[drawn[k].Digest] && picks[k].Try+1 < redraws {
			picks[k].Try++
			drawn[k], err = s.drawOne(ctx, k, picks[k].Try)
		}
		taken[drawn[k].Digest] = true
	}
	return picks, drawn, err
}

func (s *answerSearch) drawOne(ctx context.Context, k, try int) (guess.Candidate, error) {
	test := s.plan.Redrawn(k, try)
	files, err := s.bench.Files(ctx, test)
	if blamesProblem(err) {
		err = problemError(message.With("setter.in_case", "origin", test.Origin, "why", err))
	}
	if err != nil {
		return guess.Candidate{}, err
	}
	defer files.Close()
	return guess.Candidate{Profile: s.reader.Profile(files.Input, files.Answer), Digest: files.InputDigest()}, nil
}

// searchOn adds the candidates of the next round.
func (s *answerSearch) searchOn(ctx context.Context) error {
	round := searchRounds[len(s.ends)]
	var found []guess.Candidate
	add := func(input []byte, ok bool) {
		digest := fmt.Sprintf("%x", sha256.Sum256(input))
		if ok && !s.seen[digest] {
			s.seen[digest] = true
			found = append(found, guess.Candidate{Digest: digest, Input: input})
		}
	}
	for range round.tiny {
		add(s.nextTiny())
	}
	for range round.probes {
		add(s.nextProbe())
	}
	if err := s.bench.each(len(found), func(i int) error { return s.answer(ctx, &found[i]) }); err != nil {
		return err
	}
	isRefused := func(c guess.Candidate) bool { return !c.IsRead() }
	s.candidates = append(s.candidates, slices.DeleteFunc(found, isRefused)...)
	s.ends = append(s.ends, len(s.candidates))
	return nil
}

// nextProbe gives up for good on a kind of input that cannot be drawn, or is not small.
func (s *answerSearch) nextProbe() (input []byte, ok bool) {
	if len(s.probes) == 0 {
		return nil, false
	}
	s.probed++
	at := s.probed % len(s.probes)
	seed := s.plan.Drawn[0].Seed + int64(s.probed)<<48
	drawn := stream.Start{Most: guess.Longest, Strict: true}
	if s.plan.Description().Draw(&drawn, s.probes[at], seed, 0) != nil {
		s.probes = slices.Delete(s.probes, at, at+1)
		return nil, false
	}
	return drawn.Bytes, s.plan.Description().Fits(bytes.NewReader(drawn.Bytes)) == nil
}

// answer gives a candidate its profile, unless the validator refuses it.
func (s *answerSearch) answer(ctx context.Context, c *guess.Candidate) error {
	input := Content(c.Input)
	err := s.bench.Validate(ctx, Case{Test: s.plan.Drawn[0], Input: input})
	if errors.Is(err, ErrInvalidInput) {
		return nil
	}
	answer := stream.Start{Most: guess.Longest + 1}
	if err == nil {
		err = s.bench.Answer(ctx, stream.Rewound(input), &answer)
	}
	if blamesProblem(err) {
		return problemError(message.With("setter.on_input", "input", stream.Shorten(oneLine(c.Input), 80), "why", err))
	}
	c.Profile = s.reader.Profile(input, Content(answer.Bytes))
	return err
}

// oneLine shows where an input's lines end with a mark.
func oneLine(input []byte) string {
	return string(bytes.ReplaceAll(bytes.TrimSpace(input), []byte("\n"), []byte(" ↵ ")))
}
