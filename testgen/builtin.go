package testgen

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// Builtin returns the generator that `builtin:NAME ARGS` names, ready to run,
// or an error if the name or the arguments are wrong. Each writes a count, and
// then that many integers on one line:
//
//	runs SEED COUNT:RANGE[:SHAPE]...   one run of values after another
//	cycle COUNT VALUE...               the values, over and over
func Builtin(name string, args []string) (func(w io.Writer) error, error) {
	var prepare func(args []string) (series, error)
	var usage string
	switch name {
	case "runs":
		prepare, usage = prepareRuns, "builtin:runs {seed} 1:0 999:1..10^6:descending"
	case "cycle":
		prepare, usage = prepareCycle, "builtin:cycle 1000 1 20000"
	default:
		return nil, message.NewError("generator.unknown", "name", strconv.Quote(name))
	}
	start, err := prepare(args)
	if err != nil {
		return nil, message.NewError("generator.usage", "name", name, "why", err, "example", strconv.Quote(usage))
	}
	return func(w io.Writer) error {
		out := printer{to: w}
		count, next := start()
		integer := &step{}
		out.value(integer, count)
		out.endLine()
		for i := int64(0); i < count && out.err == nil; i++ {
			out.value(integer, next())
		}
		out.endLine()
		return out.flush()
	}, nil
}

// A series starts a list of values afresh.
type series func() (count int64, next func() int64)

func prepareCycle(args []string) (series, error) {
	if len(args) < 2 {
		return nil, message.NewError("generator.needs_count")
	}
	numbers := make([]int64, len(args))
	for i, arg := range args {
		var same int64
		var err error
		if numbers[i], same, err = constantRange(arg); err != nil {
			return nil, err
		}
		if same != numbers[i] {
			return nil, message.NewError("generator.not_one_number", "written", strconv.Quote(arg))
		}
	}
	count := numbers[0]
	values := numbers[1:]
	if count < 0 || count > maxValues {
		return nil, message.NewError("generator.bad_count", "most", maxValues)
	}
	return func() (int64, func() int64) {
		at := -1
		return count, func() int64 {
			at = (at + 1) % len(values)
			return values[at]
		}
	}, nil
}

type run struct {
	fewest, most int64
	lo, hi       int64
	shape        draw.Shape
}

func prepareRuns(args []string) (series, error) {
	if len(args) < 2 {
		return nil, message.NewError("generator.needs_seed")
	}
	seed, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil {
		return nil, message.NewError("generator.bad_seed", "written", fmt.Sprintf("%.30q", args[0]))
	}
	runs := make([]run, len(args)-1)
	most := int64(0)
	for i, arg := range args[1:] {
		if runs[i], err = parseRun(arg); err != nil {
			return nil, err
		}
		if runs[i].most > maxValues-most {
			return nil, message.NewError("generator.too_many_values", "count", maxValues)
		}
		most += runs[i].most
	}
	return func() (int64, func() int64) {
		source := draw.NewSource(uint64(seed))
		counts := make([]int64, len(runs))
		total := int64(0)
		for i, r := range runs {
			counts[i] = source.Between(r.fewest, r.most)
			total += counts[i]
		}
		var next func() int64
		current := -1
		left := int64(0)
		return total, func() int64 {
			for left == 0 {
				current++
				left = counts[current]
				next = source.Sequence(left, runs[current].lo, runs[current].hi, runs[current].shape)
			}
			left--
			return next()
		}
	}, nil
}

func parseRun(arg string) (r run, err error) {
	parts := strings.Split(arg, ":")
	if len(parts) < 2 {
		return r, message.NewError("generator.not_a_run", "written", fmt.Sprintf("%.30q", arg))
	}
	if r.fewest, r.most, err = constantRange(parts[0]); err != nil {
		return r, err
	}
	if r.lo, r.hi, err = constantRange(parts[1]); err != nil {
		return r, err
	}
	words := &tokens{words: parts[2:]}
	s := step{name: fmt.Sprintf("%.30q", arg)}
	narrowShape(words, &s)
	r.shape = s.shape
	switch {
	case words.err != nil:
		err = message.Error{Text: words.err.Reason}
	case len(words.words) > 0:
		err = message.NewError("generator.bad_shape", "written", fmt.Sprintf("%.30q", arg))
	case r.fewest < 0:
		err = message.NewError("generator.negative_count", "written", fmt.Sprintf("%.30q", arg))
	case r.shape.Distinct && uint64(r.most) > draw.Span(r.lo, r.hi):
		err = message.NewError("generator.too_few_distinct", "written", fmt.Sprintf("%.30q", arg))
	}
	return r, err
}

func constantRange(text string) (lo, hi int64, err error) {
	if lines, fault := splitLines(text); fault == nil && len(lines) == 1 {
		t := lines[0]
		from, to := new(Description).parserAt(t, 0, outermost).span()
		if t.err == nil && t.peek() == "" && from.decimals+to.decimals == 0 && from.value <= to.value {
			return from.value, to.value, nil
		}
	}
	return 0, 0, message.NewError("generator.not_a_range", "written", fmt.Sprintf("%.30q", text))
}
