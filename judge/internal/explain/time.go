package explain

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/runner"
	"arbitru/judge/message"
)

// With fewer samples than this, the program ended long before its time was up.
const fewestSamples = 10

// manyReads past the end of the input are more than a loop that stops there would make.
const manyReads = 10_000

// hotLoop finds where most of the samples were taken: the innermost loop that holds them, or a recursive call.
func (q *inquiry) hotLoop(events []event, loops []loop, verdict runner.Verdict) []Finding {
	var stacks [][]int
	var inLibrary int
	var failedReads int64
	for _, e := range events {
		if e.kind == "tick" && len(e.lines) > 0 {
			stacks, failedReads = append(stacks, e.lines), e.numbers[0]
			if e.inLibrary {
				inLibrary++
			}
		}
	}
	if verdict == runner.TimeLimit && len(stacks) < fewestSamples || len(stacks) == 0 {
		return nil
	}
	mostly := func(holds func(stack []int) bool) bool {
		count := 0
		for _, stack := range stacks {
			if holds(stack) {
				count++
			}
		}
		return 5*count >= 3*len(stacks)
	}
	hot := slices.DeleteFunc(slices.Clone(loops), func(l loop) bool {
		return !mostly(func(stack []int) bool { return slices.ContainsFunc(stack, l.holds) })
	})
	nest := nesting(hot, stacks)
	recursive := mostly(func(stack []int) bool { _, times := repeated(stack); return times > 3 })
	inside := len(nest) > 0 && mostly(func(stack []int) bool { return nest[0].holds(stack[0]) })
	switch {
	case verdict == runner.OutputLimit && len(nest) > 0:
		return []Finding{at(Time, nest[0].first, "time_printing")}
	case verdict == runner.OutputLimit:
		return nil
	case recursive && !inside:
		line, _ := repeated(slices.Concat(stacks...))
		_, name := q.source.functionAround(line)
		return []Finding{about(name, Time, line, "time_recursion")}
	case len(nest) == 0:
		for _, stack := range stacks {
			if mostly(func(other []int) bool { return other[0] == stack[0] }) {
				return []Finding{at(Time, stack[0], "time_line")}
			}
		}
		return nil
	}
	on := func(pattern *regexp.Regexp) bool {
		return 2*inLibrary > len(stacks) &&
			mostly(func(stack []int) bool { return pattern.MatchString(q.source.line(stack[0])) })
	}
	switch line := nest[0].first; {
	case idleLoop.MatchString(q.source.line(line)):
		return []Finding{at(Time, line, "time_idle")}
	case failedReads > manyReads && on(anyRead):
		return []Finding{at(Time, line, "time_starved")}
	case on(flushes):
		return []Finding{at(Time, line, "time_endl")}
	case on(cStreams.keyboard) && q.IO.Input == "" && strings.Contains(q.source.code, "cin") &&
		!strings.Contains(q.source.code, "sync_with_stdio"):
		return []Finding{at(Time, line, "time_cin")}
	case len(nest) > 1 && nest[1].first != line:
		_, outer := q.Files.Place(nest[1].first)
		return []Finding{at(Time, line, "time_nested", message.Secret("outer", outer))}
	default:
		return []Finding{at(Time, line, "time")}
	}
}

var flushes, anyRead = regexp.MustCompile(`\bendl\b`), regexp.MustCompile(`>>`)

// nesting orders loops from the innermost, by the first sample that lies in them all.
func nesting(loops []loop, stacks [][]int) (nest []loop) {
	for _, stack := range stacks {
		var around []loop
		for _, line := range stack {
			for _, l := range slices.Backward(loops) {
				if l.holds(line) && !slices.Contains(around, l) {
					around = append(around, l)
				}
			}
		}
		if len(around) > len(nest) {
			nest = around
		}
	}
	return nest
}
