package importer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/units"
)

var (
	errAnswersOnly  = errors.New("its submissions are answers, not programs, so it cannot be judged here")
	kattisData      = regexp.MustCompile(`^(?i)(|.*?/)data/(?:secret|sample)/`)
	kattisStatement = regexp.MustCompile(`^(?:problem_)?statement/problem(?:\.([a-z]{2,3}(?:-[a-z]{2})?))?\.md$`)
)

// kattisRoot finds the folder that holds data/secret.
func (s *source) kattisRoot() (root string, found bool, err error) {
	roots := map[string]bool{}
	for _, f := range s.files {
		if match := kattisData.FindStringSubmatch(f.Name); match != nil {
			root, roots[match[1]] = match[1], true
		}
	}
	if len(roots) > 1 {
		return "", false, fmt.Errorf("it holds several problems (%s); name the folder of one", listNames(slices.Sorted(maps.Keys(roots))))
	}
	return root, len(roots) == 1, nil
}

// words is a YAML value written either as a list or as one text with spaces.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = append(words{}, strings.Fields(node.Value)...)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// kattisProblem is problem.yaml, in any version.
type kattisProblem struct {
	Version        string `yaml:"problem_format_version"`
	Name           any
	Type           words
	Validation     words
	ValidatorFlags words `yaml:"validator_flags"`
	Limits         struct {
		Time                 string `yaml:"time_limit"`
		Memory, Output, Code string
	}
	Grading, Scoring struct {
		Objective    string
		legacyConfig `yaml:",inline"`
	}
	Constants map[string]any
	Languages words
}

func (k kattisProblem) isLegacy() bool {
	return k.Version == "" || strings.HasPrefix(k.Version, "legacy")
}
func (k kattisProblem) is(kind string) bool {
	return slices.Contains(k.Type, kind) || slices.Contains(k.Validation, kind)
}

// readYAML leaves into as it is if there is no such file.
func (s *source) readYAML(name string, into any) (found bool, err error) {
	f, found := s.find(name)
	if !found {
		return false, nil
	}
	text, err := s.text(f)
	if err != nil {
		return true, err
	}
	err = yaml.Unmarshal([]byte(text), into)
	if mismatch, ok := errors.AsType[*yaml.TypeError](err); ok {
		line, _, _ := strings.Cut(mismatch.Errors[0], " into ")
		return true, fmt.Errorf("%q: %s; the format wants another kind of value there", f.Name, strings.Replace(line, "unmarshal", "use", 1))
	} else if err != nil {
		return true, fmt.Errorf("%q: %w", f.Name, err)
	}
	return true, nil
}

func (p *plan) readKattis() error {
	var k kattisProblem
	if _, err := p.readYAML("problem.yaml", &k); err != nil {
		return err
	}
	switch {
	case !k.isLegacy() && !strings.HasPrefix(k.Version, "2023-07") && !strings.HasPrefix(k.Version, "2025-09"):
		return fmt.Errorf("problem.yaml: the format %.40q is unknown; legacy, 2023-07 and 2025-09 can be read", k.Version)
	case k.is("submit-answer"):
		return errAnswersOnly
	case k.is("multi-pass"):
		return errors.New("it is a multi-pass problem, which cannot be judged here")
	case p.options.Groups != "":
		return errors.New("a Kattis package has its groups in its folders; remove --groups")
	}
	p.format, p.ioFrom, p.name = "Kattis "+cmp.Or(k.Version, "legacy"), "the format", p.folderName()
	p.title, p.interactive, p.check.protocol = kattisTitle(k.Name), k.is("interactive"), "kattis"
	if err := p.readKattisLimits(k); err != nil {
		return err
	}
	if err := p.readKattisValidator(k); err != nil {
		return err
	}
	data, err := p.readKattisData(k)
	if err != nil {
		return err
	}
	if err := p.scoreKattis(k, data); err != nil {
		return err
	}
	p.settleOwnPoints()
	p.copyStatements(kattisStatement)
	p.noteKattisLosses(k)
	return p.readKattisSubmissions()
}

func kattisTitle(name any) string {
	switch name := name.(type) {
	case nil:
		return ""
	case map[string]any:
		for _, language := range append([]string{"en"}, slices.Sorted(maps.Keys(name))...) {
			if title := kattisTitle(name[language]); title != "" {
				return title
			}
		}
		return ""
	default:
		return fmt.Sprint(name)
	}
}

func (p *plan) readKattisLimits(k kattisProblem) error {
	s := &settings{file: "problem.yaml", values: map[string]string{
		"time_limit": k.Limits.Time, "memory": k.Limits.Memory, "output": k.Limits.Output, "code": k.Limits.Code,
	}}
	// Tools for the legacy format, which has no key for it, keep the time limit in this file.
	if f, found := p.find(".timelimit"); found && k.Limits.Time == "" {
		text, err := p.text(f)
		s.values["time_limit"], s.err = strings.TrimSpace(text), err
	}
	p.limits.Time = setting(s, "time_limit", inUnit("s", units.ParseTime))
	p.limits.Memory = setting(s, "memory", inUnit("MB", units.ParseBytes))
	p.limits.Output = setting(s, "output", inUnit("MB", units.ParseBytes))
	p.limits.Source = setting(s, "code", inUnit("KB", units.ParseBytes))
	return s.err
}

func (p *plan) readKattisValidator(k kattisProblem) error {
	files := slices.Concat(p.under("output_validator"), p.under("output_validators"))
	isWanted := k.is("custom") || p.interactive || !k.isLegacy() && len(files) > 0
	switch {
	case p.options.Checker == noChecker && p.interactive:
		return errors.New("an interactive problem cannot do without its interactor; remove --checker none")
	case p.options.Checker != "" || !isWanted:
		return nil
	}
	sources := slices.DeleteFunc(slices.Clone(files), func(f archive.File) bool { return !p.isSource(f) })
	switch {
	case len(files) == 0:
		return errors.New("problem.yaml asks for an output validator, but the package has none; give one with --checker FILE --protocol kattis")
	case len(sources) != 1:
		return fmt.Errorf("the output validator (%s) is not one source in a supported language; give one with --checker FILE --protocol kattis", listFiles(files))
	}
	return p.takeChecker(sources[0], "kattis", p.interactive)
}

func (p *plan) noteKattisLosses(k kattisProblem) {
	for _, part := range [...][2]string{
		{"input_validators", "the input validators"},
		{"input_format_validators", "the input validators"},
		{"include", "the files under include/, which Kattis adds to each submission"},
		{"static_validator", "the static validator and its points"},
	} {
		if files := p.under(part[0]); len(files) > 0 {
			p.use(files...)
			p.lose("%s", part[1])
		}
	}
	if len(k.Constants) > 0 {
		p.lose("constants: {{name}} stays as it is written in sources and statements")
	}
	if len(k.Languages) > 0 && !slices.Contains(k.Languages, "all") {
		p.lose("languages: every language is allowed")
	}
}

// A kattisFolder is data/ or a folder under it, with its tests and folders in the order in which Kattis runs them.
type kattisFolder struct {
	path       string // like "data/secret/small"
	items      []kattisItem
	configured bool // it has a test_group.yaml
	legacy     legacyConfig
	config     groupConfig
}

// A kattisItem is a test or a folder.
type kattisItem struct {
	test   *test
	folder *kattisFolder
}

func (f *kattisFolder) name() string { return strings.TrimPrefix(f.path[len("data"):], "/") }

func (f *kattisFolder) tests() (tests []*test) {
	for _, item := range f.items {
		tests = append(tests, item.tests()...)
	}
	return tests
}

func (item kattisItem) tests() []*test {
	if item.folder != nil {
		return item.folder.tests()
	}
	return []*test{item.test}
}

func (p *plan) readKattisData(k kattisProblem) (*kattisFolder, error) {
	inputs := p.matching(func(f archive.File) bool {
		match := kattisData.FindStringSubmatch(f.Name)
		return match != nil && match[1] == "" && extensionOf(f) == ".in" && !strings.Contains(f.Name, ".files/")
	})
	if len(inputs) == 0 {
		return nil, ErrNoTests
	}
	// With the lowest byte for a slash, a folder's files sort where its name does.
	slices.SortFunc(inputs, func(a, b archive.File) int {
		return strings.Compare(strings.ReplaceAll(a.Name, "/", "\x00"), strings.ReplaceAll(b.Name, "/", "\x00"))
	})
	folders := map[string]*kattisFolder{".": {legacy: k.Grading.over(k.Scoring.legacyConfig)}}
	var unanswered []archive.File
	for _, input := range inputs {
		folder, err := p.kattisFolder(path.Dir(input.Name), folders)
		if err != nil {
			return nil, err
		}
		t, err := p.readKattisTest(input, folder, k)
		if err != nil {
			return nil, err
		} else if t.answer.Name == "" && !p.interactive {
			unanswered = append(unanswered, input)
		}
		p.tests, folder.items = append(p.tests, t), append(folder.items, kattisItem{test: t})
	}
	if len(unanswered) > 0 {
		return nil, noAnswers(unanswered)
	}
	return folders["."].items[0].folder, nil
}

// kattisFolder reads a folder's settings, and those of the folders above it, when it is first named.
func (p *plan) kattisFolder(name string, known map[string]*kattisFolder) (*kattisFolder, error) {
	if folder := known[name]; folder != nil {
		return folder, nil
	}
	parent, err := p.kattisFolder(path.Dir(name), known)
	if err != nil {
		return nil, err
	}
	folder := &kattisFolder{path: name}
	known[name], parent.items = folder, append(parent.items, kattisItem{folder: folder})
	if _, err := p.readYAML(name+"/testdata.yaml", &folder.legacy); err != nil {
		return nil, err
	}
	folder.legacy = folder.legacy.over(parent.legacy)
	folder.config.caseConfig = parent.config.caseConfig
	folder.configured, err = p.readYAML(name+"/test_group.yaml", &folder.config)
	return folder, err
}

func (p *plan) readKattisTest(input archive.File, folder *kattisFolder, k kattisProblem) (*test, error) {
	base := strings.TrimSuffix(input.Name, path.Ext(input.Name))
	t := &test{id: len(p.tests) + 1, input: input, example: strings.HasPrefix(strings.ToLower(folder.name()), "sample")}
	t.stem = path.Join("tests", slug(folder.name()), strings.TrimSuffix(fmt.Sprintf("%d-%s", t.id, slug(stemOf(input))), "-"))
	t.answer, _ = p.find(base + ".ans")
	p.use(t.input, t.answer)
	config := folder.config.caseConfig
	if _, err := p.readYAML(base+".yaml", &config); err != nil {
		return nil, err
	}
	if len(config.Args) > 0 {
		p.lose("args: submissions get no arguments")
	}
	t.flags = slices.Concat(k.ValidatorFlags, folder.legacy.ValidatorFlags, config.ValidatorArgs)
	return t, nil
}
