package homework

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/judge/message"
	"arbitru/problems"
)

// The kinds of evidence, strongest first.
var (
	byTeacher   = i18n.Text("homework.evidence.teacher")
	byPattern   = i18n.Text("homework.evidence.pattern")
	byName      = i18n.Text("homework.evidence.name")
	byFolder    = i18n.Text("homework.evidence.folder")
	byFiles     = i18n.Text("homework.evidence.files")
	onlyProblem = i18n.Text("homework.evidence.only_problem")
)

// A matcher finds problems' names in paths and sources.
type matcher struct {
	problems []*problems.Problem
	// names has a regular expression for each problem. Its second group is the problem's name, found inside a longer
	// name.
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
		m.names = append(m.names, regexp.MustCompile(`(?i)`+before+`(`+spellings(p.Name)+`)`+after))
		in, out := cmp.Or(p.IO.Input, p.Name+".in"), cmp.Or(p.IO.Output, p.Name+".out")
		either := regexp.QuoteMeta(in) + `|` + regexp.QuoteMeta(out)
		m.files = append(m.files, regexp.MustCompile(`(?i)["'/\\](`+either+`)["']`))
	}
	return m
}

var dashBeforeWord = regexp.MustCompile(`-(\pL)`)

// spellings matches a name with its words joined as pupils join them: suma-cifrelor, suma_cifrelor or SumaCifrelor.
// A dash before a number stays, since "cifre_2" may be a second attempt at "cifre".
func spellings(name string) string {
	return dashBeforeWord.ReplaceAllString(regexp.QuoteMeta(name), `[ _-]?$1`)
}

// named lists the problems whose names are in text. The text "cifre2" names that problem, and not "cifre" too.
func (m matcher) named(text string) (found []int) {
	for i, name := range m.names {
		if name.MatchString(text) {
			found = append(found, i)
		}
	}
	all := slices.Clone(found)
	return slices.DeleteFunc(found, func(i int) bool {
		return slices.ContainsFunc(all, func(longer int) bool {
			return longer != i &&
				strings.Contains(strings.ToLower(m.problems[longer].Name), strings.ToLower(m.problems[i].Name))
		})
	})
}

// without takes the problems' names out of a name: "ana_pop_gondola" gives "ana_pop".
func (m matcher) without(name string) string {
	found := m.named(name)
	for _, i := range found {
		if span := m.names[i].FindStringSubmatchIndex(name); span != nil {
			// A number after the problem's name counts attempts.
			name = strings.TrimRightFunc(name[:span[4]], names.IsSeparator) +
				attemptNumber.ReplaceAllString(name[span[5]:], "")
		}
	}
	if len(found) > 0 {
		name = filler.ReplaceAllString(strings.TrimFunc(name, names.IsSeparator), "")
		name = strings.TrimFunc(name, names.IsSeparator)
	}
	return names.Tidy(name)
}

// filler is what pupils put around a name that holds the problem's.
var filler = regexp.MustCompile(
	`(?i)^(tem[aă]|problema|sursa)\d*[ _-]|[ _-](final[aă]?|corectat[aă]?|ultima|nou[aă]?|new|fixed)$`)

var attemptNumber = regexp.MustCompile(`(?i)^[ _-]?v?\d{1,2}$`)

var otherInput = regexp.MustCompile(`["']([\w-]+\.in)["']`)

func (m matcher) isProblem(folder string) bool {
	return len(m.named(folder)) > 0 && m.without(stem(folder)) == ""
}

// resembles reports whether a name is a problem's with an ending, as "suma" is of "sum".
func (m matcher) resembles(name string) bool {
	return slices.ContainsFunc(m.problems, func(p *problems.Problem) bool {
		ending, found := strings.CutPrefix(plain(name), plain(p.Name))
		return found && romanianArticle.MatchString(ending)
	})
}

var romanianArticle = regexp.MustCompile(`^(a|e|ul|le|ele)$`)

// match fills in the attempt's evidence, or returns the reason that no one problem fits.
func (m matcher) match(o owner, text string, attempt *Attempt) (problem int, reason message.Text) {
	var opens []int
	for i, file := range m.files {
		if file.MatchString(text) {
			opens = append(opens, i)
		}
	}
	type clue struct {
		evidence message.Text
		problems []int
	}
	var clues []clue
	if o.problem != "" {
		if clues = append(clues, clue{byPattern, m.numbered(o.problem)}); len(clues[0].problems) == 0 {
			return 0, i18n.Text("homework.pattern_problem", "problem", o.problem)
		}
	}
	for i, part := range slices.Backward(o.rest) {
		evidence := byFolder
		if i == len(o.rest)-1 {
			evidence = byName
		}
		clues = append(clues, clue{evidence, m.named(part)})
	}
	var torn []int
	for _, c := range append(clues, clue{byFiles, opens}, clue{byName, m.namedIn(attempt, o.rest)}) {
		if len(c.problems) == 1 && (torn == nil || slices.Contains(torn, c.problems[0])) {
			attempt.Evidence = c.evidence
			if len(opens) > 0 && !slices.Contains(opens, c.problems[0]) {
				attempt.Doubt = i18n.Text("homework.opens_problem",
					"problem", m.either(c.problems), "evidence", c.evidence, "opened", m.either(opens))
			}
			return c.problems[0], ""
		}
		if len(c.problems) > 1 && torn == nil {
			torn = c.problems
		}
	}
	switch {
	case torn != nil:
		return 0, i18n.Text("homework.ambiguous", "problems", m.either(torn))
	case o.task.ofTerm:
		return 0, i18n.Text("homework.other_task", "folder", o.task.folder)
	case len(m.problems) == 1:
		attempt.Evidence = onlyProblem
		if otherInput.MatchString(text) {
			attempt.Doubt = i18n.Text("homework.opens_file",
				"problem", m.problems[0].Name, "file", otherInput.FindStringSubmatch(text)[1])
		}
		return 0, ""
	default:
		return 0, i18n.Text("homework.no_problem")
	}
}

// namedIn lists the problems that an attempt's project or other files are named for, or whose function they hold.
func (m matcher) namedIn(attempt *Attempt, rest []string) []int {
	files := append([]string{attempt.project}, rest[max(0, len(rest)-1):]...)
	for _, member := range attempt.members {
		files = append(files, member.name)
	}
	var found []int
	for _, file := range files {
		found = append(found, m.named(path.Base(file))...)
		for i, p := range m.problems {
			if p.Task.Source != "" && strings.EqualFold(p.Task.Source, stem(path.Base(file))) {
				found = append(found, i)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// numbered reads a pattern's problem: its place among the problems, from 1, or its name.
func (m matcher) numbered(text string) []int {
	if number, err := strconv.Atoi(text); err == nil && 1 <= number && number <= len(m.problems) {
		return []int{number - 1}
	}
	return m.named(text)
}

// either names the problems as alternatives.
func (m matcher) either(indexes []int) message.Text {
	name := m.problems[indexes[0]].Name
	if len(indexes) == 1 {
		return message.New("quote", message.Public("words", name))
	}
	return i18n.Text("homework.either", "first", name, "rest", m.either(indexes[1:]))
}
