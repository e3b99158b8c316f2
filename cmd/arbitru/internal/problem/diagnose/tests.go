package diagnose

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// A test is an input with its answer: one of the problem's, or one that was newly drawn.
type test struct {
	Test          problems.Test
	input, answer string
	isDrawn       bool
	// failed is set if the source is known to fail it.
	failed bool
}

// These are in bytes.
const (
	longestShown = 4 << 10
	longestTest  = 128 << 10
	mostRead     = 4 << 20
)

func (t test) asCase() judge.Case {
	return judge.Case{Test: t.Test, Input: judge.Content(t.input), Answer: judge.Content(t.answer)}
}

func (t test) isPublic() bool { return t.isDrawn || t.Test.Example }

func (t test) isShowable() bool {
	return t.isPublic() && len(t.input) <= longestShown && len(t.answer) <= longestShown
}

// printable is a text as the engine gives a program's output.
func printable(text string) string {
	return plaintext.Printable(strings.ReplaceAll(text, "\r\n", "\n"))
}

// readTests keeps the problem's short tests. Those that are short enough to show are all kept, so that no drawn input
// can be one of them unnoticed.
func (q *inquiry) readTests(ctx context.Context, made judge.Judgement) error {
	results := map[string]judge.TestResult{}
	for _, result := range made.Tests {
		results[result.Name] = result
	}
	read := 0
	for _, listed := range q.job.Problem.Tests(q.job.Problem.Seed) {
		q.settings = listed
		longest := longestTest
		if read > mostRead {
			longest = 2 * longestShown
		}
		t, isShort, err := q.readTest(ctx, listed, int64(longest))
		if err != nil {
			return err
		}
		// The problem may have changed since.
		result, judged := results[listed.Name]
		isSame := judged && (result.Recipe == "" || result.Recipe == listed.Recipe)
		t.failed = isSame && result.Verdict != judge.Accepted && result.Verdict != judge.Skipped
		if isShort {
			q.tests = append(q.tests, t)
			read += len(t.input) + len(t.answer)
		}
	}
	slices.SortStableFunc(q.tests, func(a, b test) int { return cmp.Compare(len(a.input), len(b.input)) })
	return nil
}

func (q *inquiry) readTest(ctx context.Context, listed problems.Test, longest int64) (_ test, isShort bool, _ error) {
	files, err := q.bench.Files(ctx, listed)
	if err != nil {
		return test{}, false, err
	}
	defer files.Close()
	// An input whose answer is too long cannot be shown, even if it is drawn again.
	if files.Input.Size() > longest || files.Answer.Size() > longest {
		return test{}, false, nil
	}
	input, err := io.ReadAll(files.Input)
	if err != nil {
		return test{}, false, err
	}
	answer, err := io.ReadAll(files.Answer)
	return test{Test: listed, input: string(input), answer: string(answer)}, true, err
}

// firstFailure gives the first example that the source fails, or else the shortest hidden test.
func (q *inquiry) firstFailure() (first test, found bool) {
	for _, t := range q.tests {
		isEarlier := t.Test.Example && (!first.Test.Example || t.Test.Number < first.Test.Number)
		if t.failed && (!found || isEarlier) {
			first, found = t, true
		}
	}
	return first, found
}

// about completes a finding that a test showed.
func (t test) about(f judge.Finding) judge.Finding {
	f.Example = t.isPublic()
	if !t.isDrawn {
		f.Test = t.Test.Name
	}
	return f
}
