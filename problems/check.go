package problems

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

var scales = []string{"fraction", "percent", "points"}

// choice returns the word written for key, or "" if there is none.
func choice(t tomlfile.Table, key string, words []string) string {
	word := strings.ToLower(strings.TrimSpace(t.Text(key)))
	if t.Has(key) && !slices.Contains(words, word) {
		t.Fail(key, "loader.unknown_word",
			"written", fmt.Sprintf("%.40q", t.Text(key)), "key", key, "words", strings.Join(words, ", "))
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
		t.Fail("scale", "loader.needless_scale")
	}
}

func (l *loader) readChecker(t tomlfile.Table) {
	c := &l.Check
	names := protocol.Names()
	c.Protocol = choice(t, "protocol", names)
	chosen := protocol.Named(c.Protocol)
	for _, key := range [...]string{"program", "interactor"} {
		if t.Has(key) && !t.Has("protocol") {
			t.Fail(key, "loader.no_protocol",
				"key", key, "usual", strconv.Quote(names[0]), "others", strings.Join(names[1:], ", "))
		}
	}
	for _, key := range [...]string{"lines", "tolerance"} {
		if t.Has(key) && t.Has("protocol") {
			t.Fail(key, "loader.beside_protocol", "key", key)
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
			t.Fail("protocol", "loader.no_checker", "protocol", c.Protocol)
		}
	case l.Task.Type == OutputTask:
		t.Fail("interactor", "loader.output_interactor")
	case chosen.Interact == nil:
		t.Fail("protocol", "loader.no_interactors", "protocol", c.Protocol)
	case l.IO != IO{}:
		t.Fail("interactor", "loader.interactor_files")
	case c.Program != nil && chosen.Interact(protocol.Test{}).Output == "":
		t.Fail("program", "loader.interactor_checks", "protocol", c.Protocol)
	}
}

func (l *loader) readComparison(t tomlfile.Table) {
	if t.Has("lines") && t.Has("tolerance") {
		t.Fail("tolerance", "loader.lines_and_tolerance")
	}
	var sum units.Points
	for _, text := range t.Scalars("lines") {
		percent, err := parsePoints(text)
		if err != nil || len(l.Check.Lines) == maxEntries {
			t.Fail("lines", "loader.bad_lines", "count", maxEntries)
			return
		}
		sum = sum.Add(percent)
		l.Check.Lines = append(l.Check.Lines, percent.Mul(units.Ratio(1, 100)))
	}
	if t.Has("lines") && !sum.Equal(hundred) {
		t.Fail("lines", "loader.lines_sum", "sum", sum.Exact())
	}
	l.Check.Tolerance = quantity(t, "tolerance", func(text string) (float64, error) {
		tolerance, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
		if isFraction := tolerance > 0 && tolerance < 1; err != nil || !isFraction {
			return 0, message.NewError("loader.bad_tolerance", "written", fmt.Sprintf("%.40q", text))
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
		t.Fail("flags", "loader.needless_flags")
	case !closed || len(text) > 4096 || strings.ContainsRune(text, 0):
		t.Fail("flags", "loader.bad_flags")
	case l.Check.Program == nil && l.Check.Interactor == nil:
		if err := checkComparisonFlags(flags); err != nil {
			t.Fail("flags", "quote", "words", err)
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
				return message.NewError("loader.flag_needs_number", "flag", flag)
			}
		default:
			return message.NewError("loader.unknown_flag", "flag", fmt.Sprintf("%.40q", flag))
		}
	}
	return nil
}

func isTolerance(text string) bool {
	value, err := strconv.ParseFloat(text, 64)
	return err == nil && value >= 0 && !math.IsInf(value, 0)
}
