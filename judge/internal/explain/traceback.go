package explain

import (
	"context"
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

// A traceback is the way in which a runtime tells of the error that ended a program.
type traceback struct {
	checks build.Variation
	// failure captures the error. frame captures a line, with FILE standing for the source's name.
	failure *regexp.Regexp
	frame   string
	// outermostFirst is the order of the frames.
	outermostFirst bool
}

var (
	pythonTrace = traceback{
		failure: regexp.MustCompile(`(?m)^([\w.]*(?:Error|Exception|StopIteration)\b.*)\n*\z`),
		frame:   `File "(?:[^"]*/)?FILE", line (\d+)`, outermostFirst: true,
	}
	javaTrace = traceback{
		failure: regexp.MustCompile(`Exception in thread ".*?" (?:java\.\w+\.)?(.*)`), frame: `\(FILE:(\d+)\)`,
	}
	goTrace = traceback{
		failure: regexp.MustCompile(`(?m)^(?:panic|fatal error): (.*)`), frame: `(?m)^\t(?:\./)?FILE:(\d+)`,
	}
	rustTrace = traceback{
		checks:  build.Variation{Flags: []string{"-Coverflow-checks=on"}},
		failure: regexp.MustCompile(`panicked at (?:'(.*)', |.*:\n(.*))`), frame: `panicked at (?:'.*', )?FILE:(\d+)`,
	}
)

// runtimeErrors are tried in order on the error's text, whatever the language.
var runtimeErrors = []struct {
	sign string
	kind Kind
	code string
}{
	{`^(IndexError|\w*IndexOutOfBounds)|index out of|slice bounds out of`, Index, "index"},
	{`^ZeroDivisionError|(divide|/) by zero|divisor of zero`, Division, "division"},
	{`^(RecursionError|StackOverflowError|stack overflow)`, Recursion, "recursion"},
	{`^OverflowError|with overflow`, Overflow, "overflow"},
	{`^NullPointerException|nil pointer|nil map`, Pointer, "pointer_null"},
	{`^(NameError|UnboundLocalError)`, Uninitialised, "no_value"},
	{`^(MemoryError|OutOfMemoryError)|out of memory`, Memory, "memory_line"},
	{`^(EOFError|NoSuchElementException$)`, IO, "input_ended"},
	{`^FileNotFound`, IO, "file_not_open"},
	{`^ValueError: (invalid literal|could not convert)|^(NumberFormat|InputMis)`, IO, "not_a_number"},
	{`^ValueError: .* values to unpack`, Exception, "exception_unpack"},
	{`^TypeError: .*\bstr\b`, Exception, "exception_text"},
	{`^KeyError`, Exception, "exception_key"},
}

func (t traceback) examine(ctx context.Context, q *inquiry, c Case) ([]Finding, error) {
	// If the language has no checks to add, only a program that crashed can tell more.
	if len(t.checks.Flags) == 0 && c.Verdict != runner.RuntimeError && c.Verdict != runner.MemoryLimit {
		return nil, nil
	}
	_, o, err := q.buildAndObserve(ctx, t.checks, c)
	return t.read(q, o), err
}

func (t traceback) read(q *inquiry, o observation) []Finding {
	frame := regexp.MustCompile(strings.Replace(t.frame, "FILE", regexp.QuoteMeta(q.Files.Lead()), 1))
	var lines []int
	for _, m := range frame.FindAllStringSubmatch(o.stderr, -1) {
		if line := number(m[1]); q.source.has(line) {
			lines = append(lines, line)
		}
	}
	if t.outermostFirst {
		slices.Reverse(lines)
	}
	failure := group(t.failure, o.stderr)
	if failure == "" || len(lines) == 0 || o.Verdict == runner.OK {
		return nil
	}
	for _, e := range runtimeErrors {
		if !matches(e.sign, failure) {
			continue
		}
		line, name := lines[0], ""
		switch e.kind {
		case Recursion:
			line, _ = repeated(lines)
		case Index:
			name = q.source.arrayAt(line, 0)
		case Uninitialised:
			// The program could have put a hidden test's data between the quotes, so the name is shown only if it is
			// on that line of the source.
			if quoted := group(quotedName, failure); quoted != "" {
				name = word(quoted, "").FindString(q.source.line(line))
			}
		}
		return []Finding{about(name, e.kind, line, e.code)}
	}
	return []Finding{at(Exception, lines[0], "exception", message.Secret("error", stream.Shorten(failure, 120)))}
}

var quotedName = regexp.MustCompile(`'(\w{1,40})'`)

//go:embed probe/probe.py
var probePython string

//go:embed probe/shallow.py
var shallowPython string

func examinePython(ctx context.Context, q *inquiry, c Case) ([]Finding, error) {
	// A grader may allow calls so deep that the memory runs out first, which leaves no traceback.
	if c.Verdict == runner.MemoryLimit && q.Files.Hosted() {
		_, o, err := q.buildAndObserve(ctx, build.Variation{}, c, "-c", shallowPython)
		return pythonTrace.read(q, o), err
	}
	if c.Verdict != runner.TimeLimit && c.Verdict != runner.OutputLimit {
		return pythonTrace.examine(ctx, q, c)
	}
	_, o, err := q.buildAndObserve(ctx, build.Variation{}, c, "-c", probePython)
	ownLines := strings.ReplaceAll(o.stderr, " "+q.Files.Lead()+":", " ")
	events := readEvents(ownLines, q.source, func(line uint64) []int { return []int{int(line)} })
	return q.hotLoop(events, pythonLoops(q.source), c.Verdict), err
}
