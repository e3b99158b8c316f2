package explain

import (
	"context"
	"regexp"
	"slices"

	"arbitru/judge/internal/runner"
)

// A warning often lies in a header, where the value is used; its note names the declaration.
var unsetWarning = regexp.MustCompile(`(?m)warning: (?:variable )?'\*?(\w+)[^']*' ` +
	`(?:(is) (?:used uninitialized \[|uninitialized when)|(?:is|may be) (?:used )?uninitialized).*\n(?:.*\n){0,6}?` +
	`([^:\n]+):(\d+):\d+: note: (?:'\w+[^']*' (?:was )?declared here|initialize the variable)`)

// A suspect is a local variable that may be used before it has a value.
type suspect struct {
	name         string
	line         int
	sure, warned bool
}

func (s suspect) finding(code string) []Finding {
	return []Finding{about(s.name, Uninitialised, s.line, code)}
}

// suspects lists those that the compiler is sure of, then those that it doubts, then arrays, which it seldom sees.
func (q *inquiry) suspects(b *checked) []suspect {
	var sure, doubted, counters, arrays []suspect
	for _, m := range unsetWarning.FindAllStringSubmatch(b.Log, -1) {
		switch s := (suspect{m[1], number(m[4]), m[2] == "is", true}); {
		case m[3] != q.Files.Lead() || !word(s.name, "").MatchString(q.source.line(s.line)):
		case s.sure:
			sure = append(sure, s)
		case !q.isRead(s.name):
			doubted = append(doubted, s)
		}
	}
	const subscripts = `\s*(?:\[[^;=]*?\]\s*)+`
	for _, v := range b.variables {
		if !v.local || !v.array || len(counters)+len(arrays) > mostLoops ||
			!word(v.name, subscripts+`[,;]`).MatchString(q.source.line(v.line)) || q.isRead(v.name) {
			continue
		}
		s := suspect{name: v.name, line: v.line}
		if word(v.name, subscripts+`(\+\+|\+=)`).MatchString(q.source.code) {
			counters = append(counters, s)
		} else {
			arrays = append(arrays, s)
		}
	}
	return slices.Concat(sure, doubted, counters, arrays)
}

// isRead reports whether the source reads input into a variable.
func (q *inquiry) isRead(name string) bool {
	return regexp.MustCompile(`(?:>>\s*|,\s*&)` + word(name, "").String()).MatchString(q.source.code)
}

// surelyUnset needs no run: the compiler found that no path gives the variable a value.
func (q *inquiry) surelyUnset(b *checked) []Finding {
	if all := q.suspects(b); len(all) > 0 && all[0].sure {
		return all[0].finding("uninitialised")
	}
	return nil
}

// unsetVariable runs the program again with zeros in place of a pattern: if it behaves otherwise, it used a variable
// that had no value. It also returns the run whose faults do not merely follow from that.
func (q *inquiry) unsetVariable(ctx context.Context, c Case, filled probing) ([]Finding, probing, error) {
	all := q.suspects(filled.build)
	asJudged := filled.Verdict == runner.OK && filled.Reason == c.Reason && c.Reason != ""
	if len(all) == 0 || !all[0].warned && asJudged {
		return nil, filled, nil
	}
	zeroed, err := q.probe(ctx, c, fillZero)
	if err != nil {
		return nil, filled, err
	}
	first, differs := all[0], !q.behaveAlike(filled, zeroed, c)
	if differs && !first.sure {
		// A program that reads the clock would also differ between two runs of the same build.
		again, err := q.probe(ctx, c, fillZero)
		if err != nil || !q.behaveAlike(zeroed, again, c) {
			return nil, filled, err
		}
	}
	switch {
	case differs && (first.sure || first.warned && len(all) == 1):
		return first.finding("uninitialised"), zeroed, nil
	// The program may happen to work with both fillings, although it failed with whatever was in memory when it was
	// judged.
	case differs, q.Failed > 0 && len(q.faults(zeroed, c)) == 0 && (first.sure || first.warned && zeroed.Right()):
		return first.finding("uninitialised_guess"), zeroed, nil
	default:
		return nil, filled, nil
	}
}

func (q *inquiry) behaveAlike(a, b probing, c Case) bool {
	if !slices.Equal(q.faults(a, c), q.faults(b, c)) || a.Verdict != b.Verdict {
		return false
	}
	// These cannot be compared: the reason for a crash quotes addresses, and a program that was stopped may have got
	// to any point.
	return a.Verdict != runner.OK || a.Output == b.Output && a.Reason == b.Reason
}
