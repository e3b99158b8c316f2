package importer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/units"
)

// properties finds grader.properties, which may be absent from a Kilonova archive.
func (s *source) properties() (archive.File, bool) {
	files := s.matching(func(f archive.File) bool {
		return path.Ext(strings.TrimSuffix(strings.ToLower(f.Name), ".txt")) == ".properties" && !inFolder(f, "attachments")
	})
	if len(files) == 0 {
		return archive.File{}, false
	}
	return files[max(0, slices.IndexFunc(files, func(f archive.File) bool { return strings.EqualFold(stemOf(f), "grader") }))], true
}

// settings are the lines of grader.properties. Reading a key removes it, and the first fault is kept.
type settings struct {
	file   string
	values map[string]string
	err    error
}

var (
	// Kilonova's export forgets the line feed after source_size.
	runTogether = regexp.MustCompile(`(?m)^(source_size=\d+)(console_input=)`)
	inQuotes    = regexp.MustCompile(`^"([^"]*)"$`)
)

func (p *plan) readSettings(f archive.File) (*settings, error) {
	s := &settings{file: f.Name, values: map[string]string{}}
	if f.Name == "" {
		return s, nil
	}
	text, err := p.text(f)
	for line := range strings.Lines(runTogether.ReplaceAllString(text, "$1\n$2")) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		key, value, found := strings.Cut(line, "=")
		if !found {
			return nil, fmt.Errorf("%q: the line %.60q is not KEY=VALUE; correct it, or start it with #", f.Name, line)
		}
		s.values[strings.ToLower(strings.TrimSpace(key))] = inQuotes.ReplaceAllString(strings.TrimSpace(value), "$1")
	}
	return s, err
}

func (s *settings) take(key string) string {
	defer delete(s.values, key)
	return s.values[key]
}

func (s *settings) fail(key string, err error) {
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("%q: %s: %w", s.file, key, err)
	}
}

// setting returns the zero value for a key that is absent or empty.
func setting[T any](s *settings, key string, parse func(string) (T, error)) (value T) {
	if text := s.take(key); text != "" {
		var err error
		value, err = parse(text)
		s.fail(key, err)
	}
	return value
}

var bareNumber = regexp.MustCompile(`^\d*[.,]?\d+$`)

// inUnit reads a bare number in the format's own unit. The added zeros keep 1.250 from looking like thousands.
func inUnit[T any](unit string, parse func(string) (T, error)) func(string) (T, error) {
	return func(text string) (T, error) {
		if !bareNumber.MatchString(text) {
			return parse(text)
		}
		if at := strings.IndexAny(text, ".,"); at >= 0 && len(text)-at == len(".250") {
			text += "0"
		}
		return parse(text + unit)
	}
}

func parseTruth(text string) (bool, error) {
	truth, err := strconv.ParseBool(strings.ToLower(text))
	if err != nil {
		return false, fmt.Errorf("%.40q is neither true nor false", text)
	}
	return truth, nil
}

func (p *plan) readKilonova(properties archive.File) error {
	s, err := p.readSettings(properties)
	if err != nil {
		return err
	}
	if kind := s.take("task_type"); kind != "" && !strings.EqualFold(kind, "batch") {
		return fmt.Errorf("%q: a problem of task_type %.40q cannot be judged here, only one of type batch", s.file, kind)
	}
	if _, found := p.find("attachments/.output_only"); found {
		return errAnswersOnly
	}
	p.title = s.take("problem_name")
	p.limits.Time = setting(s, "time", inUnit("s", units.ParseTime))
	p.limits.Source = setting(s, "source_size", inUnit("B", units.ParseBytes))
	// Kilonova counts whole kilobytes, which it writes as megabytes with six decimals.
	p.limits.Memory = (setting(s, "memory", inUnit("MB", units.ParseBytes)) + units.KiB/2) / units.KiB * units.KiB
	if name := s.take("test_name"); name != "" {
		p.name, p.ioName, p.ioFrom = name, name, strconv.Quote(s.file)
	}
	if setting(s, "console_input", parseTruth) {
		p.ioName, p.ioFrom = "", strconv.Quote(s.file)
	}
	gift, decimals := setting(s, "default_score", units.ParsePoints), s.decimals()
	if s.values["groups"] != "" {
		p.readKilonovaGroups(s)
	} else if err := p.readPoints(decimals); err != nil {
		return err
	}
	if !gift.IsZero() {
		p.lose("default_score: Kilonova adds %v points to every submission, so scores here are that much lower", gift)
	}
	if decimals != noRounding && slices.ContainsFunc(p.files, p.isChecker) {
		p.lose("score_precision: Kilonova rounds partial scores to %d decimals; here they are exact", decimals)
	}
	if maps.DeleteFunc(s.values, func(_, value string) bool { return value == "" }); len(s.values) > 0 {
		p.lose("of %q, the keys %s", s.file, listNames(slices.Sorted(maps.Keys(s.values))))
	}
	p.readAttachments()
	p.readKilonovaSubmissions(gift)
	return s.err
}

func (s *settings) decimals() int {
	const most = 8
	text := s.take("score_precision")
	decimals, err := strconv.Atoi(text)
	if err == nil && decimals >= 0 && decimals <= most {
		return decimals
	}
	if text != "" {
		s.fail("score_precision", fmt.Errorf("%.40q is not a whole number from 0 to %d", text, most))
	}
	return noRounding
}

func (p *plan) readKilonovaGroups(s *settings) {
	lists, weights, dependencies := strings.Split(s.take("groups"), ","), strings.Split(s.take("weights"), ","), s.take("dependencies")
	needs := strings.Split(cmp.Or(dependencies, strings.Repeat(",", len(lists)-1)), ",")
	if len(weights) != len(lists) || len(needs) != len(lists) {
		s.fail("groups", fmt.Errorf("there are %d, and weights and dependencies must list as many; a comma separates groups, and ; the items of one", len(lists)))
	}
	if len(lists) > maxEntries {
		s.fail("groups", fmt.Errorf("there are more than %d", maxEntries))
	}
	if s.err != nil {
		return
	}
	members, needed := make([][]*test, len(lists)), make([][]int, len(lists))
	for i := range lists {
		points, err := units.ParsePoints(weights[i])
		s.fail("weights", err)
		members[i], err = p.testsListed(lists[i], ";")
		s.fail("groups", err)
		needed[i], err = groupsListed(needs[i], i, len(lists))
		s.fail("dependencies", err)
		p.addGroup(group{name: strconv.Itoa(i + 1), rule: "worst", points: points}, members[i])
	}
	p.linkGroups(members, needed)
	p.use(p.matching(isScoreFile)...) // with groups, Kilonova ignores the tests' own points
	p.pointsFrom = fmt.Sprintf("from %q", s.file)
	if outside := slices.DeleteFunc(slices.Clone(p.tests), func(t *test) bool { return len(t.groups) > 0 }); len(outside) > 0 {
		p.warn("no group lists %s, so they earn nothing", listTests(outside))
	}
}

// groupsListed returns indexes, without that of the group itself.
func groupsListed(list string, self, count int) (indexes []int, err error) {
	numbers, err := numbersListed(list, ";")
	for _, number := range numbers {
		if number < 1 || number > count {
			return nil, fmt.Errorf("there is no group %d", number)
		}
		if number-1 != self && !slices.Contains(indexes, number-1) {
			indexes = append(indexes, number-1)
		}
	}
	return indexes, err
}

// linkGroups allows for Kilonova's dependencies, which bring a group's tests but not
// those of its own dependencies. Where needs would bring more, the tests are listed instead.
func (p *plan) linkGroups(members [][]*test, needed [][]int) {
	for i, g := range p.groups {
		direct := make([]bool, len(p.groups))
		for _, j := range needed[i] {
			direct[j] = true
		}
		bringsMore := slices.ContainsFunc(needed[i], func(j int) bool {
			return slices.ContainsFunc(needed[j], func(k int) bool { return !direct[k] })
		})
		for _, j := range needed[i] {
			if bringsMore {
				g.add(members[j])
			} else {
				g.needs = append(g.needs, p.groups[j])
			}
		}
	}
}

// readAttachments looks for graders, which Kilonova compiles into each submission.
func (p *plan) readAttachments() {
	for _, f := range p.under("attachments") {
		if extensionOf(f) != ".att_props" {
			continue
		}
		flags, _ := p.text(f) // flags that cannot be read mark nothing
		attached, found := p.find(strings.TrimSuffix(f.Name, path.Ext(f.Name)))
		if found && executable.MatchString(flags) && p.isSource(attached) && !p.isChecker(attached) && !strings.HasPrefix(stemOf(attached), "_") {
			p.use(attached)
			p.lose("the grader %q: Kilonova compiles it into each submission, and here a submission must be a whole program", attached.Name)
		}
	}
}

var (
	executable       = regexp.MustCompile(`"exec"\s*:\s*true`)
	scoredSubmission = regexp.MustCompile(`^(?i)submissions/\d+-(\d{1,6}(?:\.\d{1,8})?)p\.\w+$`)
)

func isKilonovaSubmission(f archive.File) bool { return scoredSubmission.MatchString(f.Name) }

func (p *plan) readKilonovaSubmissions(gift units.Points) {
	for _, f := range p.matching(isKilonovaSubmission) {
		score, _ := units.ParsePoints(scoredSubmission.FindStringSubmatch(f.Name)[1]) // the pattern admits only points
		score = slices.MaxFunc([]units.Points{score.Sub(gift), {}}, units.Points.Cmp)
		p.addSolution(f, "", solution{score: &score})
	}
}
