package explain

import (
	"strconv"
	"strings"
)

// An event is one line of a probe's report; probe/probe.c gives the form. A program can forge any of it.
type event struct {
	kind string
	// numbers is padded with zeros.
	numbers [4]int64
	// lines are those of the source with a call in progress, innermost first.
	lines []int
	// inLibrary is set if the innermost call is not the source's own.
	inLibrary bool
}

// line is the innermost line of the source, or 0.
func (e event) line() int {
	if len(e.lines) == 0 {
		return 0
	}
	return e.lines[0]
}

// deepestStack leaves room for calls inlined into each of the frames that a probe reports.
const deepestStack = 512

// readEvents uses locate to turn each address into lines.
func readEvents(stderr string, source listing, locate func(address uint64) []int) (events []event) {
	for text := range strings.Lines(stderr) {
		text, isEvent := strings.CutPrefix(text, "@probe ")
		head, addresses, _ := strings.Cut(text, ":")
		fields := strings.Fields(head)
		if !isEvent || len(fields) == 0 {
			continue
		}
		e := event{kind: fields[0]}
		for i, field := range fields[1:min(len(fields), 1+len(e.numbers))] {
			e.numbers[i], _ = strconv.ParseInt(field, 10, 64) // 0 will do for a forgery
		}
		for field := range strings.FieldsSeq(addresses) {
			address, _ := strconv.ParseUint(field, 10, 64) // no line lies at 0
			for _, line := range locate(address) {
				if source.has(line) && len(e.lines) < deepestStack {
					e.lines = append(e.lines, line)
				}
			}
			e.inLibrary = e.inLibrary || len(e.lines) == 0
		}
		events = append(events, e)
	}
	return events
}

// repeated gives the line that is most often in one stack of calls, and how often.
func repeated(lines []int) (line, times int) {
	counts := map[int]int{}
	for _, l := range lines {
		counts[l]++
	}
	// Of functions that call each other, any could be innermost when the stack runs out.
	for l, count := range counts {
		times = max(times, count)
		line = max(line, l)
	}
	for l, count := range counts {
		if count >= max(times-1, min(times, 2)) {
			line = min(line, l)
		}
	}
	return line, times
}
