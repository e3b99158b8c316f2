// Package cms reads tasks in the Italian format of CMS, with what task-maker adds to it.
// It knows no other format, writes nothing and runs none of a task's scripts or executables.
package cms

import (
	"cmp"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A config is task.yaml. Some keys have an older, Italian name too.
type config struct {
	Name      string `yaml:"name"`
	OldName   string `yaml:"nome_breve"`
	Title     string `yaml:"title"`
	OldTitle  string `yaml:"nome"`
	Time      string `yaml:"time_limit"`
	OldTime   string `yaml:"timeout"`
	Memory    string `yaml:"memory_limit"`
	OldMemory string `yaml:"memlimit"`
	Public    string `yaml:"public_testcases"`
	OldPublic string `yaml:"risultati"`

	Infile, Outfile yaml.Node
	Count           string    `yaml:"n_input"`
	Total           string    `yaml:"total_value"`
	OutputOnly      bool      `yaml:"output_only"`
	SomeOutputs     string    `yaml:"output_only_testcases"`
	OptionalOutputs string    `yaml:"output_optional_testcases"`
	ScoreType       string    `yaml:"score_type"`
	ScoreParameters yaml.Node `yaml:"score_type_parameters"`
	ScoreMode       string    `yaml:"score_mode"`
	Precision       string    `yaml:"score_precision"`

	Others map[string]any `yaml:",inline"`
}

type reader struct {
	*incoming.Problem
	config
	file     string // that config was read from
	subtasks []*subtask
}

// task-maker writes settings from original, where a task has that.
const settings, original = "task.yaml", "task.yaml.orig"

func roots(c *incoming.Contents) []string { return c.FoldersWith(settings, original, "gen/GEN") }

// BuildFlags are those that CMS adds to the usual ones. Sources often open their files only under EVAL.
func BuildFlags() map[string][]string {
	return map[string][]string{"c": {"-DEVAL"}, "cpp": {"-DEVAL"}, "pascal": {"-dEVAL"}}
}

// Detect looks for task.yaml, or for the list of tests that goes with it.
func Detect(c *incoming.Contents) bool { return len(roots(c)) > 0 }

// Read fills in the problem from an archive that Detect accepted.
func Read(problem *incoming.Problem) error {
	p := &reader{Problem: problem}
	if err := p.EnterOnly(roots(p.Contents)); err != nil {
		return err
	}
	for _, read := range []func() error{
		p.readConfig, p.refuseOtherTypes, p.readLimits, p.readChecker, p.readTests, p.readScoring, p.readSolutions,
	} {
		if err := read(); err != nil {
			return err
		}
	}
	p.readStatements()
	p.Offer(p.Under("att")...)
	return nil
}

func (p *reader) readConfig() error {
	for _, p.file = range []string{settings, original} {
		if found, err := p.ReadYAML(p.file, &p.config); found || err != nil {
			return err
		}
	}
	return i18n.Fail("import.cms.no_task_file")
}

// named returns the files in a folder that have a stem, with any extension or none.
func (p *reader) named(stems ...string) (files []archive.File) {
	for _, stem := range stems {
		files = append(files, p.Matching(func(f archive.File) bool {
			return strings.TrimSuffix(strings.ToLower(f.Name), incoming.ExtensionOf(f)) == stem
		})...)
	}
	return files
}

func (p *reader) refuseOtherTypes() error {
	talkers := p.named("check/manager", "cor/manager", "check/controller", "cor/controller")
	switch {
	case len(talkers) > 0:
		return i18n.Fail("import.cms.communication", "file", talkers[0].Name)
	case len(p.Under("managers")) > 0:
		return i18n.Fail("import.cms.terry")
	case p.SomeOutputs != "":
		return i18n.Fail("import.cms.mixed_outputs", "file", p.file)
	case p.Options.Groups != "":
		return i18n.Fail("import.cms.own_groups")
	case p.OptionalOutputs != "":
		p.Advise(i18n.Text("import.cms.optional_outputs"))
	}
	return nil
}

func (p *reader) readLimits() error {
	c := p.config
	p.Format = i18n.Verbatim("CMS")
	p.IOFrom = i18n.Verbatim(p.file)
	p.BuildFlags = BuildFlags()
	p.Problem.Name, p.Problem.Title = cmp.Or(c.Name, c.OldName, p.FolderName()), cmp.Or(c.Title, c.OldTitle)
	p.IO.Input = c.Infile.Value
	p.IO.Output = c.Outfile.Value
	if p.file == settings {
		p.IO = problems.IO{Input: fileName(c.Infile, "input.txt"), Output: fileName(c.Outfile, "output.txt")}
	}
	if c.OutputOnly {
		p.Task.Type = problems.OutputTask
	}
	s := &incoming.Settings{File: p.file, Values: map[string]string{
		"time_limit": cmp.Or(c.Time, c.OldTime), "memory_limit": cmp.Or(c.Memory, c.OldMemory),
	}}
	p.Limits.Time = incoming.Setting(s, "time_limit", incoming.InUnit("s", units.ParseTime))
	p.Limits.Memory = incoming.Setting(s, "memory_limit", incoming.InUnit("MB", units.ParseBytes))
	for key := range c.Others {
		// A key such as "Infile" is refused, since to ignore it would change how every submission is judged.
		if known := strings.ToLower(strings.TrimSpace(key)); known != key && scoringKey.MatchString(known) {
			s.Fail(known, i18n.Fail("import.cms.misspelt_key", "key", i18n.Clip(key)))
		}
	}
	return s.Err
}

var scoringKey = regexp.MustCompile(`^((in|out)file|n_input|total_value|output_only|score_type.*|\w+_limit)$`)

// fileName reads infile or outfile. An absent key means the usual file, and an empty one a standard stream.
func fileName(written yaml.Node, usual string) string {
	switch {
	case written.IsZero():
		return usual
	case written.Tag == "!!null":
		return ""
	default:
		return written.Value
	}
}

func (p *reader) readChecker() error {
	files := p.named("check/checker", "cor/correttore")
	p.Use(files...)
	sources := p.sourcesAmong(files)
	switch {
	case p.Options.Checker != "":
	case len(sources) > 1:
		return i18n.Fail("import.cms.several_checkers", "files", incoming.ListFiles(sources))
	case len(sources) == 1:
		return p.TakeChecker(sources[0], "cms")
	case len(files) > 0:
		return i18n.Fail("import.cms.compiled_checker", "file", files[0].Name)
	default:
		p.Lose(i18n.Text("import.cms.line_breaks"))
	}
	return nil
}

func (p *reader) sourcesAmong(files []archive.File) (sources []archive.File) {
	for _, f := range files {
		if p.IsSource(f) {
			sources = append(sources, f)
		}
	}
	return sources
}

var markdownStatement = regexp.MustCompile(`^(?:statement|testo)/(?:statement|testo)(?:\.([a-z]{2,3}))?\.md$`)

func (p *reader) readStatements() {
	p.CopyStatements(markdownStatement)
	for _, name := range []string{"statement", "testo", "english", "romanian", "italian"} {
		for _, folder := range []string{"statement/", "testo/"} {
			if f, found := p.Find(folder + name + ".pdf"); found && !p.Has("statement.pdf") {
				p.Copy(f, "statement.pdf")
			}
		}
	}
}
