package judge

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"arbitru/judge/internal/cache"
	"arbitru/judge/internal/score"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// TestFiles are a test's input and answer. They must be closed.
type TestFiles struct {
	Case
	// Generated is the digest of the input as Generate writes it, which may lack the blank lines at its end.
	Generated string

	input, answer *cache.File
}

// InputDigest is the input's SHA-256 in hexadecimal.
func (f *TestFiles) InputDigest() string { return string(f.input.Digest) }

// Close releases the files.
func (f *TestFiles) Close() {
	f.input.Close()
	f.answer.Close()
}

// Worth gives each test's points, with those of a group spread evenly over its tests.
func Worth(p *problems.Problem) []units.Points { return score.Worth(p.Tests(p.Seed), p.Groups) }

// Score gives the points for earning a share, from 0 to 1, of each of the problem's tests. It has no free points.
// The tests must come from Workbench.Tests, which knows their partners.
func Score(p *problems.Problem, tests []problems.Test, shares []units.Points) (total units.Points) {
	for _, points := range score.Points(tests, p.Groups, shares) {
		total = total.Add(points)
	}
	return total
}

// Files makes, validates and answers a test, each only if the cache does not
// already hold that very work. No one is ever judged on an invalid input.
func (w *Workbench) Files(ctx context.Context, listed problems.Test) (*TestFiles, error) {
	test, err := w.chosen(ctx, listed)
	if err != nil {
		return nil, err
	}
	input, err := w.input(ctx, test)
	if err != nil {
		return nil, err
	}
	generated := string(input.Digest)
	var answer *cache.File
	if input, err = w.validated(ctx, test, input); err == nil {
		answer, err = w.judge.cachedFile(ctx, w.answerKey(test, input), func(to io.Writer) error {
			if test.AnswerFile != "" {
				return w.copyFile(test.AnswerFile, to, w.answerCleaning(test))
			}
			return w.Answer(ctx, input.Content(), to)
		})
	}
	if err != nil {
		input.Close()
		return nil, err
	}
	return &TestFiles{Case{listed, input.Content(), answer.Content()}, generated, input, answer}, nil
}

func (w *Workbench) answerKey(test problems.Test, input *cache.File) cache.Key {
	p := w.problem
	settings := fmt.Sprint(w.answerCleaning(test), p.Check.Interactor != nil, p.BuildFlags)
	// The same graders may have an answer or refuse one, by whether the problem says what the function changes.
	if p.Task.Function != nil && p.Task.Function.AssumesChanges {
		settings += " assumed"
	}
	return cache.KeyOf("answer", test.AnswerRecipe, string(input.Digest), settings)
}

func (w *Workbench) input(ctx context.Context, test problems.Test) (*cache.File, error) {
	key := cache.KeyOf("input", test.Recipe, fmt.Sprint(w.inputCleaning(test)))
	if test.Redraws {
		key = cache.KeyOf("accepted input", test.Recipe, w.problem.Validator.Digest)
	}
	return w.judge.cachedFile(ctx, key, func(to io.Writer) error { return w.Generate(ctx, test, to) })
}

// validated checks an input. Cleaning drops the blank lines at the end of a file, so it puts back those that the
// description wants, as for an array of no values. The file that it returns must be closed, also after an error.
func (w *Workbench) validated(ctx context.Context, test problems.Test, input *cache.File) (*cache.File, error) {
	const mostBlankLines = 3
	invalid := w.validateOnce(ctx, test, input)
	if !blamesProblem(invalid) || w.problem.Description == nil || test.Draw != nil {
		return input, invalid
	}
	for lines := 1; lines <= mostBlankLines; lines++ {
		padded := func() io.Reader {
			return io.MultiReader(input.Content(), strings.NewReader(strings.Repeat("\n", lines)))
		}
		if _, err := w.problem.Description.Validate(padded()); err != nil {
			continue
		}
		key := cache.KeyOf("padded input", string(input.Digest), strconv.Itoa(lines))
		whole, err := w.judge.cachedFile(ctx, key, func(to io.Writer) error {
			_, err := io.Copy(to, padded())
			return err
		})
		if err != nil {
			return input, err
		}
		input.Close()
		return whole, w.validateOnce(ctx, test, whole)
	}
	return input, invalid
}

func (w *Workbench) validateOnce(ctx context.Context, test problems.Test, input *cache.File) error {
	once := func(by string, validate func() error) error {
		key, valid := cache.KeyOf("valid", by, string(input.Digest)), true
		if w.judge.cache.Recall(key, &valid) {
			return nil
		}
		if err := validate(); err != nil {
			return err
		}
		return w.judge.cache.Remember(key, valid)
	}
	p := w.problem
	if p.Description != nil {
		err := once(p.Digest, func() error {
			if _, err := p.Description.Validate(input.Content()); err != nil {
				return problemError(message.With("setter.undescribed", "origin", test.Origin, "why", err))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if p.Validator == nil {
		return nil
	}
	by := strings.Join(append([]string{p.Validator.Digest}, test.ValidatorArgs...), "\x00")
	return once(by, func() error { return w.Validate(ctx, Case{Test: test, Input: input.Content()}) })
}

func (j *Local) cachedFile(ctx context.Context, key cache.Key, fill func(io.Writer) error) (*cache.File, error) {
	unlock, err := j.making.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var digest cache.Digest
	if j.cache.Recall(key, &digest) {
		if file, err := j.cache.File(digest); err == nil {
			return file, nil
		}
	}
	if digest, err = j.cache.Write(fill); err != nil {
		return nil, err
	}
	if err := j.cache.Remember(key, digest); err != nil {
		return nil, err
	}
	return j.cache.File(digest)
}
