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
		if m[1] == b.Source.Lead() {
			all = append(all, warning{number(m[2]), asGCC(m[3]), m[4]})
		}
	}
	return all
}

var (
	wrongFormat = regexp.MustCompile(`^format '%\w+' expects argument of type .* but argument`)
	// A format that differs from its argument only in sign, or as long does from long long, does no harm.
	harmlessFormat = regexp.MustCompile(
		`type 'long [\w ]*int( ?\*)?', .* type '(long [\w ]*int|\w*(size|int64)\w*)|type '(unsigned )?int', .*size_t`)
	readsInto     = regexp.MustCompile(`of type '[\w ]+\*', but .* type '[\w ]+\*'`)
	missingReturn = regexp.MustCompile(`^control reaches end of non-void function`)
)

func (w warning) isWrongFormat() bool {
	return w.option == "format" && wrongFormat.MatchString(w.text) && !harmlessFormat.MatchString(w.text)
}

// suspicions are warnings that would explain a wrong answer for which a run showed no cause.
func (q *inquiry) suspicions(b *checked, c Case) (findings []Finding) {
	for _, w := range b.warnings() {
		switch {
		case w.isWrongFormat():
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
// the one line that adds more than a constant to a small variable.
func (q *inquiry) narrowTotal(b *checked) (findings []Finding) {
	for _, v := range b.variables {
		if v.array || v.size != 4 {
			continue
		}
		grows := word(v.name, `\s*(?:[+*]=|=\s*`+word(v.name, `\s*[+*]`).String()+`)[^;,]*[A-Za-z]`)
		if line := q.source.find(grows); line > 0 {
			findings = append(findings, about(v.name, Overflow, line, "overflow_guess"))
		}
	}
	if findings = distinct(findings); len(findings) > 1 {
		return nil
	}
	return findings
}

// halfRead gives the first line that reads with the format of another type, which leaves a part of the variable unset.
func (b *checked) halfRead() int {
	for _, w := range b.warnings() {
		if w.isWrongFormat() && readsInto.MatchString(w.text) {
			return w.line
		}
	}
	return 0
}
