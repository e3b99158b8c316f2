package explain

import (
	"regexp"
	"strings"
)

// A warning is one that the compiler gave about the source.
type warning struct {
	line         int
	text, option string
}

var gccWarning = regexp.MustCompile(`(?m)^([^:\n]+):(\d+):\d+: warning: (.*) \[-W([\w-]+)=?\]$`)

func (b *checked) warnings() (all []warning) {
	for _, m := range gccWarning.FindAllStringSubmatch(b.Log, -1) {
		if m[1] == b.Source.Main {
			all = append(all, warning{number(m[2]), m[3], m[4]})
		}
	}
	return all
}

var (
	wrongFormat = regexp.MustCompile(`^format '%\w+' expects argument of type .* but argument`)
	// A format that differs from its argument only in sign, or as long does from long long, does no harm.
	harmlessFormat = regexp.MustCompile(
		`type 'long [\w ]*int( ?\*)?', .* type '(long [\w ]*int|\w*(size|int64)\w*)|type '(unsigned )?int', .*size_t`)
	missingReturn = regexp.MustCompile(`^control reaches end of non-void function`)
)

// suspicions are warnings that would explain a wrong answer for which a run showed no cause.
func (q *inquiry) suspicions(b *checked, c Case) (findings []Finding) {
	for _, w := range b.warnings() {
		switch {
		case w.option == "format" && wrongFormat.MatchString(w.text) && !harmlessFormat.MatchString(w.text):
			findings = append(findings, at(IO, w.line, "format"))
		// In C++ a run finds a missing return by itself.
		case w.option == "return-type" && missingReturn.MatchString(w.text) && q.isC() && q.neverReturns(w.line):
			line, name := q.source.functionAround(w.line)
			findings = append(findings, about(name, Return, line, "return_guess"))
		}
	}
	if c.Advice.Code() == "advice.overflow" {
		findings = append(findings, q.narrowTotal(b)...)
	}
	return findings[:min(len(findings), 1)]
}

// neverReturns reports whether a function ends in something other than a return. Where the last statement holds
// one, its conditions may well cover every case, which the compiler cannot see.
func (q *inquiry) neverReturns(closingLine int) bool {
	last := q.source.line(closingLine)
	for line := closingLine; strings.Trim(last, "} \t") == "" && q.source.before(line) < line; {
		line = q.source.before(line)
		last = q.source.line(line)
	}
	return !strings.Contains(last, "return")
}

// narrowTotal guesses where an answer was cut to 32 bits with no overflow to see, as in an unsigned variable:
// the one line that adds up a small variable which is then printed.
func (q *inquiry) narrowTotal(b *checked) (findings []Finding) {
	for _, v := range b.variables[:min(len(b.variables), mostLoops)] {
		name := word(v.name, "").String()
		printed := regexp.MustCompile(`<<\s*` + name + `|printf\b[^;]*,\s*` + name)
		if v.array || v.size != 4 || !printed.MatchString(q.source.code) {
			continue
		}
		if line := q.source.find(word(v.name, `\s*(?:[+*]=|=[^;=,]*`+name+`)`)); line > 0 {
			findings = append(findings, about(v.name, Overflow, line, "overflow_guess"))
		}
	}
	if findings = distinct(findings); len(findings) > 1 {
		return nil
	}
	return findings
}
