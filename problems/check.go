package problems

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

var scales = []string{"fraction", "percent", "points"}

// choice returns the word written for key, or "" if there is none.
func choice(t tomlfile.Table, key string, words []string) string {
	word := strings.ToLower(strings.TrimSpace(t.Text(key)))
	if t.Has(key) && !slices.Contains(words, word) {
		t.Fail(key, "%.40q is not a %s; write one of %s", t.Text(key), key, strings.Join(words, ", "))
	}
	return word
}

func (l *loader) readCheck() {
	t := l.top.Table("check")
	l.readChecker(t)
	l.readComparison(t)
	l.flags = l.readFlags(t)
	scale := choice(t, "scale", scales)
	switch {
	case protocol.Named(l.Check.Protocol).UsesScale:
		l.Check.Scale = cmp.Or(scale, scales[0])
	case t.Has("scale"):
		t.Fail("scale", "scale says what a testlib checker's points mean; "+
			"remove it, or write protocol = \"testlib\"")
	}
}

func (l *loader) readChecker(t tomlfile.Table) {
	c := &l.Check
	names := protocol.Names()
	c.Protocol = choice(t, "protocol", names)
	chosen := protocol.Named(c.Protocol)
	for _, key := range [...]string{"program", "interactor"} {
		if t.Has(key) && !t.Has("protocol") {
			t.Fail(key, "%s needs a protocol, since each passes the files in another order; "+
				"write protocol = %q, or one of %s", key, names[0], strings.Join(names[1:], ", "))
		}
	}
	for _, key := range [...]string{"lines", "tolerance"} {
		if t.Has(key) && t.Has("protocol") {
			t.Fail(key, "%s does not go with protocol; keep one", key)
		}
	}
	if t.Has("program") {
		c.Program = l.program(t, "program", t.Text("program"))
	}
	if t.Has("interactor") {
		c.Interactor = l.program(t, "interactor", t.Text("interactor"))
	}
	switch {
	case c.Interactor == nil:
		if c.Program == nil && c.Protocol != "" && !chosen.Compares {
			t.Fail("protocol", "the protocol %s needs a checker; write program = \"checker.cpp\"", c.Protocol)
		}
	case l.Task.Type == OutputTask:
		t.Fail("interactor", "an output task runs no program to talk with; remove interactor, or the task's type")
	case chosen.Interact == nil:
		t.Fail("protocol", "the protocol %s has no interactors; write \"kattis\" or \"testlib\"", c.Protocol)
	case l.IO != IO{}:
		t.Fail("interactor", "an interactor talks through the standard streams; remove [io]")
	case c.Program != nil && chosen.Interact(protocol.Test{}).Output == "":
		t.Fail("program", "a %s interactor gives the verdict itself; remove program", c.Protocol)
	}
}

func (l *loader) readComparison(t tomlfile.Table) {
	if t.Has("lines") && t.Has("tolerance") {
		t.Fail("tolerance", "lines and tolerance do not go together; keep one")
	}
	var sum units.Points
	for _, text := range t.Scalars("lines") {
		percent, err := parsePoints(text)
		if err != nil || len(l.Check.Lines) == maxEntries {
			t.Fail("lines", "lines must list up to %d percentages; write it like [40, 30, 30]", maxEntries)
			return
		}
		sum = sum.Add(percent)
		l.Check.Lines = append(l.Check.Lines, percent.Mul(units.Ratio(1, 100)))
	}
	if t.Has("lines") && !sum.Equal(hundred) {
		t.Fail("lines", "the lines add up to %s; "+
			"make them add up to 100, like [40, 30, 30] or [\"100/3\", \"200/3\"]", sum.Exact())
	}
	l.Check.Tolerance = quantity(t, "tolerance", func(text string) (float64, error) {
		tolerance, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
		if isFraction := tolerance > 0 && tolerance < 1; err != nil || !isFraction {
			return 0, fmt.Errorf("%.40q is not between 0 and 1; write it like 1e-6 or 0.001", text)
		}
		return tolerance, nil
	})
}

// readFlags reads the flags of [check] or of a [[tests]] block. A checker may
// take any; Kattis's default comparison takes only its own.
func (l *loader) readFlags(t tomlfile.Table) []string {
	if !t.Has("flags") {
		return nil
	}
	text := t.Text("flags")
	flags, closed := splitCommand(text)
	switch {
	case !protocol.Named(l.Check.Protocol).UsesFlags:
		t.Fail("flags", "only Kattis checkers take flags, and testlib ones; "+
			"remove them, or write protocol = \"kattis\" under [check]")
	case !closed || len(text) > 4096 || strings.ContainsRune(text, 0):
		t.Fail("flags", "flags must have closed quotes and stay within 4096 bytes; "+
			"write them like \"float_tolerance 1e-6\"")
	case l.Check.Program == nil && l.Check.Interactor == nil:
		if err := checkComparisonFlags(flags); err != nil {
			t.Fail("flags", "%v", err)
		}
	}
	return flags
}

func checkComparisonFlags(flags []string) error {
	for ; len(flags) > 0; flags = flags[1:] {
		switch flag := flags[0]; flag {
		case "case_sensitive", "space_change_sensitive":
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			if flags = flags[1:]; len(flags) == 0 || !isTolerance(flags[0]) {
				return fmt.Errorf("%s needs a number that is not negative; write \"%s 1e-6\"", flag, flag)
			}
		default:
			return fmt.Errorf("unknown flag %.40q; without a checker the flags are "+
				"case_sensitive, space_change_sensitive, "+
				"float_tolerance E, float_absolute_tolerance E and float_relative_tolerance E", flag)
		}
	}
	return nil
}

func isTolerance(text string) bool {
	value, err := strconv.ParseFloat(text, 64)
	return err == nil && value >= 0 && !math.IsInf(value, 0)
}
