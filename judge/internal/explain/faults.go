package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
)

// faults gives what the probe caught a C or C++ program doing: an overflow, and whatever ended it.
func (q *inquiry) faults(p probing, c Case) (findings []Finding) {
	for _, e := range p.events {
		if f := q.fault(e, p, c); f.Line > 0 && len(findings) < 2 {
			findings = append(findings, f)
		}
	}
	return findings
}

func (q *inquiry) fault(e event, p probing, c Case) Finding {
	line, n := e.line(), e.numbers
	switch e.kind {
	case "index":
		column := 0
		if int(n[0]) == line {
			column = int(n[1])
		}
		name, index := q.source.arrayAt(line, column), message.Secret("index", n[2])
		if n[3] <= 0 {
			return about(name, Index, line, "index_at", index)
		}
		return about(name, Index, line, "index_past", index, message.Secret("last", n[3]-1))
	case "overflow":
		sum := message.Secret("sum", fmt.Sprintf("%d %c %d", n[1], rune(n[2]), n[3]))
		if n[0] > 32 {
			return at(Overflow, line, "overflow_long", sum)
		}
		return at(Overflow, line, "overflow_int", sum)
	case "shift":
		return at(Overflow, line, "overflow_shift")
	case "cast":
		return at(Overflow, line, "overflow_cast")
	case "read":
		return at(Overflow, line, "overflow_read")
	case "free":
		return at(Pointer, line, "pointer_free")
	case "freed":
		return at(Pointer, line, "pointer_freed")
	case "division":
		return at(Division, line, "division")
	case "return":
		if q.Files.Own != nil {
			n[0] = int64(line) // the probe does not say which file its line is in
		}
		if !q.source.has(int(n[0])) {
			return Finding{}
		}
		head, name := q.source.functionAround(int(n[0]))
		return about(name, Return, head, "return")
	case "signal":
		return q.crash(e, p, c)
	default:
		return Finding{}
	}
}

// deepRecursion is how often one line must be among the innermost calls for the stack to be full of it.
const deepRecursion = 8

func recursed(events []event) bool {
	return slices.ContainsFunc(events, func(e event) bool {
		_, times := repeated(e.lines)
		return e.kind == "signal" && times >= deepRecursion
	})
}

func (q *inquiry) crash(e event, p probing, c Case) Finding {
	const nearNull = 1 << 20
	code := q.source.line(e.line())
	switch signal := unix.Signal(e.numbers[0]); {
	case p.stackOverflow:
		// The checks make every call take more stack, so a program that ended well when it was judged is not blamed
		// for running out of it.
		if line, times := repeated(e.lines); times >= deepRecursion && c.Verdict != runner.OK {
			_, name := q.source.functionAround(line)
			return about(name, Recursion, line, "recursion")
		}
		return Finding{}
	case signal == unix.SIGABRT && strings.Contains(p.stderr, "stack smashing detected"):
		return q.overfilled(p.build, e.line())
	case signal == unix.SIGABRT:
		return q.abort(e.line(), p.stderr, c)
	case signal == unix.SIGFPE:
		return at(Division, e.line(), "division")
	case signal != unix.SIGSEGV && signal != unix.SIGBUS:
		return Finding{}
	case scanfWithoutAddress(p.build, e.line()):
		return at(Pointer, e.line(), "pointer_scanf")
	// An array that is passed to a function has no size to check against.
	case e.numbers[1] > nearNull && subscripted.MatchString(code) && !strings.Contains(code, "->"):
		return about(q.source.arrayAt(e.line(), 0), Index, e.line(), "index_guess")
	default:
		return at(Pointer, e.line(), "pointer")
	}
}

// overfilled names the local array that was written past, which shows only as its function ends.
func (q *inquiry) overfilled(b *checked, end int) Finding {
	head, _ := q.source.functionAround(end)
	var arrays []Finding
	for _, v := range b.variables {
		if line, name := q.declaration(v); v.local && v.array && head <= line && line <= end {
			arrays = append(arrays, about(name, Index, line, "index_overfilled"))
		}
	}
	if len(arrays) == 1 {
		return arrays[0]
	}
	return about("", Index, head, "index_overfilled")
}

var wantsAddress = regexp.MustCompile(`expects argument of type '[\w ]+\*', but argument \d+ has type '[\w ]+'`)

func scanfWithoutAddress(b *checked, line int) bool {
	return slices.ContainsFunc(b.warnings(), func(w warning) bool {
		return w.line == line && wantsAddress.MatchString(w.text)
	})
}

var (
	libraryAssertion = regexp.MustCompile(`Assertion '(.*)' failed`)
	uncaught         = regexp.MustCompile(`after throwing an instance of '(.*)'\n(?:  what\(\): +(.*))?`)
	ownAssertion     = regexp.MustCompile("Assertion `.*' failed")
	damagedHeap      = regexp.MustCompile(`double free|free\(\): invalid`)
	takenFrom        = regexp.MustCompile(`(\w+)\s*\.\s*(?:top|front|back|pop\w*)\s*\(`)
)

// abort reads what the library said before it gave up.
func (q *inquiry) abort(line int, stderr string, c Case) Finding {
	assertion, thrown := group(libraryAssertion, stderr), uncaught.FindStringSubmatch(stderr)
	switch {
	case strings.Contains(assertion, "empty()"):
		return about(group(takenFrom, q.source.line(line)), Index, line, "index_empty")
	case strings.Contains(assertion, "size()"), thrown != nil && strings.Contains(thrown[2], "(which is"):
		return about(q.source.arrayAt(line, 0), Index, line, "index")
	case strings.Contains(stderr, "buffer overflow detected"):
		return at(Index, line, "index_copy")
	case thrown != nil && thrown[1] == "std::bad_alloc" && c.Verdict == runner.MemoryLimit:
		return Finding{} // memory tells of it, with the size
	case thrown != nil && strings.HasPrefix(thrown[2], "sto"):
		return at(Exception, line, "exception_number")
	case thrown != nil && (thrown[1] == "std::length_error" || thrown[1] == "std::bad_array_new_length"):
		return at(Exception, line, "exception_length")
	case thrown != nil:
		return at(Exception, line, "exception", message.Secret("error", stream.Shorten(thrown[1], 80)))
	case ownAssertion.MatchString(stderr):
		return at(Exception, line, "exception_assert")
	case damagedHeap.MatchString(stderr):
		return at(Pointer, line, "pointer_free")
	default:
		return Finding{}
	}
}
