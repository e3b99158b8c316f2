package homework

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/problems"
)

// Evidence is what matched a source to its problem.
type Evidence string

// The kinds of evidence, strongest first.
const (
	ByPattern   Evidence = "the pattern"
	ByName      Evidence = "its name"
	ByFolder    Evidence = "its folder"
	ByFiles     Evidence = "the files it opens"
	OnlyProblem Evidence = "there being only one problem"
)

// A matcher finds problems' names in paths and sources.
type matcher struct {
	problems []*problems.Problem
	// names find a problem's name in a longer one, in their second group.
	names []*regexp.Regexp
	files []*regexp.Regexp
}

func newMatcher(all []*problems.Problem) matcher {
	m := matcher{problems: all}
	for _, p := range all {
		// A short name must stand apart, or "arc" would be found in "Marcel".
		before, after := `(^|\PL)`, `(?:$|\PL)`
		if len(p.Name) >= 6 {
			before, after = `()`, ``
		}
		m.names = append(m.names, regexp.MustCompile(`(?i)`+before+`(`+regexp.QuoteMeta(p.Name)+`)`+after))
		in, out := cmp.Or(p.IO.Input, p.Name+".in"), cmp.Or(p.IO.Output, p.Name+".out")
		m.files = append(m.files, regexp.MustCompile(`(?i)["'/\\](`+regexp.QuoteMeta(in)+`|`+regexp.QuoteMeta(out)+`)["']`))
	}
	return m
}

// named lists the problems whose names are in text. Of "cifre" and "cifre2", text can hold only one.
func (m matcher) named(text string) (found []int) {
	for i, name := range m.names {
		if name.MatchString(text) {
			found = append(found, i)
		}
	}
	all := slices.Clone(found)
	return slices.DeleteFunc(found, func(i int) bool {
		return slices.ContainsFunc(all, func(longer int) bool {
			return longer != i && strings.Contains(strings.ToLower(m.problems[longer].Name), strings.ToLower(m.problems[i].Name))
		})
	})
}

// without takes the problems' names out of a name: "ana_pop_gondola" gives "ana_pop".
func (m matcher) without(name string) string {
	found := m.named(name)
	for _, i := range found {
		if span := m.names[i].FindStringSubmatchIndex(name); span != nil {
			// A number after the problem's name counts attempts.
			name = strings.TrimRightFunc(name[:span[4]], names.IsSeparator) + attemptNumber.ReplaceAllString(name[span[5]:], "")
		}
	}
	if len(found) > 0 {
		name = strings.TrimFunc(filler.ReplaceAllString(strings.TrimFunc(name, names.IsSeparator), ""), names.IsSeparator)
	}
	return names.Tidy(name)
}

// filler is what pupils put around a name that holds the problem's.
var filler = regexp.MustCompile(`(?i)^(tem[aă]|problema|sursa)\d*[ _-]|[ _-](final[aă]?|corectat[aă]?|ultima|nou[aă]?|new|fixed)$`)

var attemptNumber = regexp.MustCompile(`(?i)^[ _-]?v?\d{1,2}$`)

var otherInput = regexp.MustCompile(`["']([\w-]+\.in)["']`)

func (m matcher) isProblem(folder string) bool {
	return len(m.named(folder)) > 0 && m.without(stem(folder)) == ""
}

// match fills in the attempt's evidence, or returns the reason that no one problem fits.
func (m matcher) match(o owner, text string, attempt *Attempt) (problem int, reason string) {
	var opens []int
	for i, file := range m.files {
		if file.MatchString(text) {
			opens = append(opens, i)
		}
	}
	type clue struct {
		evidence Evidence
		problems []int
	}
	var clues []clue
	if o.problem != "" {
		if clues = append(clues, clue{ByPattern, m.numbered(o.problem)}); len(clues[0].problems) == 0 {
			return 0, fmt.Sprintf("the pattern makes it problem %s, which no --problem gives", o.problem)
		}
	}
	for i, part := range slices.Backward(o.rest) {
		evidence := ByFolder
		if i == len(o.rest)-1 {
			evidence = ByName
		}
		clues = append(clues, clue{evidence, m.named(part)})
	}
	var torn []int
	for _, c := range append(clues, clue{ByFiles, opens}) {
		if len(c.problems) == 1 && (torn == nil || slices.Contains(torn, c.problems[0])) {
			if attempt.Evidence = c.evidence; len(opens) > 0 && !slices.Contains(opens, c.problems[0]) {
				attempt.Doubt = fmt.Sprintf("graded as %s because of %s, but it opens the files of %s", m.list(c.problems), c.evidence, m.list(opens))
			}
			return c.problems[0], ""
		}
		if len(c.problems) > 1 && torn == nil {
			torn = c.problems
		}
	}
	switch {
	case torn != nil:
		return 0, "it is ambiguous: it could be " + m.list(torn)
	case len(m.problems) == 1:
		if attempt.Evidence = OnlyProblem; otherInput.MatchString(text) {
			attempt.Doubt = fmt.Sprintf("graded as %s because of %s, but it opens %s", m.problems[0].Name, OnlyProblem, otherInput.FindStringSubmatch(text)[1])
		}
		return 0, ""
	default:
		return 0, "its name, its folder and the files it opens point to none of the problems"
	}
}

// numbered reads a pattern's problem: its place among the problems, from 1, or its name.
func (m matcher) numbered(text string) []int {
	if number, err := strconv.Atoi(text); err == nil && 1 <= number && number <= len(m.problems) {
		return []int{number - 1}
	}
	return m.named(text)
}

func (m matcher) list(indexes []int) string {
	var names []string
	for _, i := range indexes {
		names = append(names, m.problems[i].Name)
	}
	return strings.Join(names, " or ")
}
