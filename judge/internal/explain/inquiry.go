package explain

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/internal/task"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Subject is a source that compiles, as it was judged. Lines count through all of its Files.Text.
type Subject struct {
	Builder   *build.Builder
	Toolchain *build.Toolchain
	Files     build.Files
	IO        problems.IO
	Limits    runner.Limits
	// Passed and Failed count its tests. Both are 0 if no output was checked.
	Passed, Failed int
}

// Case is an input that the subject has been run on.
type Case struct {
	Test    string
	Example bool
	// Verdict is OK if the program ended well, whatever it wrote.
	Verdict        runner.Verdict
	Reason, Advice message.Text
	// Try runs another build on the same input.
	Try func(context.Context, *build.Program, runner.Limits) (task.Trial, error)
}

// An inquiry is the state of one explanation.
type inquiry struct {
	Subject
	dialect dialect
	source  listing
	builds  map[string]*checked
	// unbuildable is set once the checks have made the program too large or too slow to compile.
	unbuildable bool
}

// A checked build is one that reports its faults. Only a native one has symbols.
type checked struct {
	*build.Program
	*symbols
}

// longestSource bounds the searches of a source, which run outside the sandbox.
const longestSource = 64 << 10

// Runs finds the faults that show in the source and on some of the cases, likeliest first.
func Runs(ctx context.Context, s Subject, cases []Case) ([]Finding, error) {
	if len(cases) == 0 || len(s.Files.Text()) > longestSource {
		return nil, nil
	}
	q := newInquiry(s)
	defer q.close()
	findings, misread := q.dialect.streams.mistakes(q, cases[0])
	// If the program does not get its input, its other faults only follow from that.
	if misread {
		return distinct(findings), nil
	}
	explained := map[runner.Verdict]bool{}
	for _, c := range worthRunning(cases) {
		if explained[c.Verdict] {
			continue
		}
		found, err := q.examine(ctx, c)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			f.Test = c.Test
			f.Example = c.Example
			if f.Kind == Memory {
				f.Text += say("memory_advice")
			}
			findings, explained[c.Verdict] = append(findings, f), true
		}
	}
	return distinct(findings), nil
}

// Consumers names what takes a tenth of the memory limit or more on a case, whether or not the limit is passed.
func Consumers(ctx context.Context, s Subject, c Case) ([]Finding, error) {
	if len(s.Files.Text()) > longestSource {
		return nil, nil
	}
	q := newInquiry(s)
	defer q.close()
	c.Verdict = runner.MemoryLimit
	found, err := q.examine(ctx, c)
	return distinct(slices.DeleteFunc(found, func(f Finding) bool { return f.Kind != Memory })), err
}

func newInquiry(s Subject) *inquiry {
	d := dialectOf(s.Toolchain.Explain)
	return &inquiry{Subject: s, dialect: d, source: newListing(s.Files.Text(), d.syntax), builds: map[string]*checked{}}
}

func (q *inquiry) examine(ctx context.Context, c Case) ([]Finding, error) {
	if q.dialect.examine == nil || q.unbuildable {
		return nil, nil
	}
	found, err := q.dialect.examine(ctx, q, c)
	if _, q.unbuildable = errors.AsType[*build.Error](err); q.unbuildable {
		return nil, nil
	}
	return found, err
}

// worthRunning picks the first case of each verdict. It prefers an example, since a pupil may be told everything about
// one. A wrong answer may have one cause on small tests and another on large ones, so its last case is added.
func worthRunning(cases []Case) (picked []Case) {
	var lastWrong []Case
	for _, c := range cases {
		switch i := slices.IndexFunc(picked, func(other Case) bool { return other.Verdict == c.Verdict }); {
		case i < 0:
			picked = append(picked, c)
		case c.Example && !picked[i].Example:
			picked[i] = c
		case c.Verdict == runner.OK:
			lastWrong = []Case{c}
		}
	}
	return append(picked, lastWrong...)
}

func (q *inquiry) close() {
	for _, b := range q.builds {
		b.Close()
	}
}

// build compiles the source once for each variation, with more files beside it.
func (q *inquiry) build(ctx context.Context, v build.Variation, beside map[string]string) (*checked, error) {
	key := fmt.Sprintf("%q", v)
	if b := q.builds[key]; b != nil {
		return b, nil
	}
	t, files := q.Toolchain, q.Files
	if len(v.Flags) > 0 {
		t = t.Vary(v)
	}
	files.Texts = maps.Clone(files.Texts)
	maps.Copy(files.Texts, beside)
	program, err := q.Builder.Build(ctx, t, files)
	if err != nil {
		return nil, err
	}
	program.Log = files.AsOne(program.Log)
	b := &checked{program, &symbols{}}
	q.builds[key] = b
	if t.Native() && len(v.Flags) > 0 {
		image, err := program.Image()
		if err != nil {
			return nil, err
		}
		b.symbols = readSymbols(image, q.Files.Offset)
	}
	return b, nil
}

// An observation is what one run of a checked build showed.
type observation struct {
	task.Trial
	// stderr is only the start and the end, where runtimes say why they stopped.
	stderr        string
	stackOverflow bool
}

// observe runs a build on a case, with room for its checks. args, if any, come before the source in the run command.
func (q *inquiry) observe(ctx context.Context, b *checked, c Case, args ...string) (o observation, err error) {
	limits, env := q.room(c.Verdict)
	program, t, l := *b.Program, *b.Toolchain, *b.Toolchain.Language
	l.Env = slices.Concat(l.Env, env)
	if source := slices.Index(l.Run, "{source}"); source >= 0 {
		l.Run = slices.Insert(slices.Clone(l.Run), source, args...)
	}
	t.Language, program.Toolchain = &l, &t
	program.Observe = func(run *runner.Run) {
		const kept = 128 << 10
		log := run.Stderr()
		o.stderr, o.stackOverflow = stream.ReadAt(log, 0, kept), run.StackOverflow
		if log.Size() > kept {
			o.stderr += stream.ReadAt(log, max(kept, log.Size()-kept), kept)
		}
		o.stderr = q.Files.AsOne(o.stderr)
	}
	o.Trial, err = c.Try(ctx, &program, limits)
	return o, err
}

func (q *inquiry) buildAndObserve(
	ctx context.Context, v build.Variation, c Case, args ...string,
) (*checked, observation, error) {
	b, err := q.build(ctx, v, nil)
	if err != nil {
		return nil, observation{}, err
	}
	o, err := q.observe(ctx, b, c, args...)
	return b, o, err
}

// room gives the limits for a checked build, which is slower and larger, and tells the probe what to watch.
func (q *inquiry) room(verdict runner.Verdict) (runner.Limits, []string) {
	stated, wide := q.Limits, q.Limits
	wide.Time, wide.Memory = 3*stated.Time+time.Second, 3*stated.Memory+64*units.MiB
	wide.Stack = 2*stated.Memory + 32*units.MiB
	var sampled time.Duration
	var watched units.Bytes
	switch verdict {
	case runner.TimeLimit, runner.OutputLimit:
		sampled = stated.Time + stated.Time/2
	case runner.MemoryLimit:
		watched = stated.Memory
		wide.Stack = stated.Stack
		if wide.Stack == 0 {
			wide.Stack = stated.Memory
		}
	}
	return wide, []string{
		fmt.Sprint("PROBE_MICROSECONDS=", sampled.Microseconds()), fmt.Sprint("PROBE_MEMORY=", int64(watched)),
	}
}
