package kilonova

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// properties finds grader.properties, which may be absent from a Kilonova archive.
func findProperties(c *incoming.Contents) (archive.File, bool) {
	files := c.Matching(func(f archive.File) bool {
		name := strings.TrimSuffix(strings.ToLower(f.Name), ".txt")
		return path.Ext(name) == ".properties" && !incoming.InFolder(f, "attachments")
	})
	if len(files) == 0 {
		return archive.File{}, false
	}
	isUsual := func(f archive.File) bool { return strings.EqualFold(incoming.StemOf(f), "grader") }
	return files[max(0, slices.IndexFunc(files, isUsual))], true
}

var (
	// Kilonova's export forgets the line feed after source_size.
	runTogether = regexp.MustCompile(`(?m)^(source_size=\d+)(console_input=)`)
	inQuotes    = regexp.MustCompile(`^"([^"]*)"$`)
)

func (p *reader) readSettings(f archive.File) (*incoming.Settings, error) {
	s := &incoming.Settings{File: f.Name, Values: map[string]string{}}
	if f.Name == "" {
		return s, nil
	}
	text, err := p.Text(f)
	for line := range strings.Lines(runTogether.ReplaceAllString(text, "$1\n$2")) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		key, value, found := strings.Cut(line, "=")
		if !found {
			return nil, i18n.Fail("import.kilonova.bad_line", "file", f.Name, "line", i18n.Clip(line))
		}
		s.Values[strings.ToLower(strings.TrimSpace(key))] = inQuotes.ReplaceAllString(strings.TrimSpace(value), "$1")
	}
	return s, err
}

func parseTruth(text string) (bool, error) {
	truth, err := strconv.ParseBool(strings.ToLower(text))
	if err != nil {
		return false, i18n.Fail("import.kilonova.not_boolean", "value", i18n.Clip(text))
	}
	return truth, nil
}

func (p *reader) readProperties(properties archive.File) error {
	s, err := p.readSettings(properties)
	if err != nil {
		return err
	}
	if kind := s.Take("task_type"); kind != "" && !strings.EqualFold(kind, "batch") {
		return i18n.Fail("import.kilonova.task_type", "file", s.File, "type", i18n.Clip(kind))
	}
	p.Title = s.Take("problem_name")
	p.Limits.Time = incoming.Setting(s, "time", incoming.InUnit("s", units.ParseTime))
	p.Limits.Source = incoming.Setting(s, "source_size", incoming.InUnit("B", units.ParseBytes))
	// Kilonova counts whole kilobytes, which it writes as megabytes with six decimals.
	memory := incoming.Setting(s, "memory", incoming.InUnit("MB", units.ParseBytes))
	p.Limits.Memory = (memory + units.KiB/2) / units.KiB * units.KiB
	if name := s.Take("test_name"); name != "" {
		p.Name = name
		p.IOName = name
		p.IOFrom = i18n.Text("import.fact.file", "file", s.File)
	}
	if incoming.Setting(s, "console_input", parseTruth) {
		p.IOName = ""
		p.IOFrom = i18n.Text("import.fact.file", "file", s.File)
	}
	p.FreePoints, p.BuildFlags = incoming.Setting(s, "default_score", units.ParsePoints), BuildFlags()
	decimals := readDecimals(s)
	if s.Values["groups"] != "" {
		p.readGroups(s)
	} else if err := p.ReadPoints(decimals, false); err != nil {
		return err
	}
	p.markExamples()
	p.readStrategy(s)
	if decimals != numbered.NoRounding && slices.ContainsFunc(p.Files, p.IsChecker) {
		p.Lose(i18n.Text("import.kilonova.precision", "decimals", decimals))
	}
	maps.DeleteFunc(s.Values, func(_, value string) bool { return value == "" })
	if len(s.Values) > 0 {
		p.Lose(i18n.Text("import.kilonova.keys",
			"file", s.File, "keys", incoming.ListNames(slices.Sorted(maps.Keys(s.Values)))))
	}
	if err := p.readAttachments(); err != nil {
		return err
	}
	p.readSubmissions()
	p.convertPictures()
	return s.Err
}

func readDecimals(s *incoming.Settings) int {
	const most = 8
	text := s.Take("score_precision")
	decimals, err := strconv.Atoi(text)
	if err == nil && decimals >= 0 && decimals <= most {
		return decimals
	}
	if text != "" {
		s.Fail("score_precision", i18n.Fail("import.kilonova.not_a_number", "value", i18n.Clip(text), "most", most))
	}
	return numbered.NoRounding
}
