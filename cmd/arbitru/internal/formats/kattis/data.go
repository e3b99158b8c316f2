package kattis

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// A dataFolder is data/ or a folder under it, with its tests and folders in the order in which Kattis runs them.
type dataFolder struct {
	path       string // like "data/secret/small"
	items      []folderItem
	configured bool // it has a test_group.yaml
	legacy     legacyConfig
	config     groupConfig
}

// A folderItem is a test or a folder.
type folderItem struct {
	test   *incoming.Test
	folder *dataFolder
}

func (f *dataFolder) name() string { return strings.TrimPrefix(f.path[len("data"):], "/") }

func (f *dataFolder) tests() (tests []*incoming.Test) {
	for _, item := range f.items {
		tests = append(tests, item.tests()...)
	}
	return tests
}

func (item folderItem) tests() []*incoming.Test {
	if item.folder != nil {
		return item.folder.tests()
	}
	return []*incoming.Test{item.test}
}

func (p *reader) readData(k problemConfig) (*dataFolder, error) {
	inputs := p.Matching(func(f archive.File) bool {
		match := dataPath.FindStringSubmatch(f.Name)
		return match != nil && match[1] == "" && incoming.ExtensionOf(f) == ".in" && !strings.Contains(f.Name, ".files/")
	})
	if len(inputs) == 0 {
		return nil, incoming.ErrNoTests
	}
	// A slash sorts before every other byte here, so that a folder's files come where the folder's name would.
	slices.SortFunc(inputs, func(a, b archive.File) int {
		return strings.Compare(strings.ReplaceAll(a.Name, "/", "\x00"), strings.ReplaceAll(b.Name, "/", "\x00"))
	})
	folders := map[string]*dataFolder{".": {legacy: k.Grading.over(k.Scoring.legacyConfig)}}
	var unanswered []archive.File
	for _, input := range inputs {
		folder, err := p.readFolder(path.Dir(input.Name), folders)
		if err != nil {
			return nil, err
		}
		t, err := p.readTest(input, folder, k)
		if err != nil {
			return nil, err
		} else if t.Answer.Name == "" && !p.Interactive {
			unanswered = append(unanswered, input)
		}
		p.Tests, folder.items = append(p.Tests, t), append(folder.items, folderItem{test: t})
	}
	if len(unanswered) > 0 {
		return nil, incoming.NoAnswers(unanswered)
	}
	return folders["."].items[0].folder, nil
}

// readFolder reads a folder's settings, and those of the folders above it, when it is first named.
func (p *reader) readFolder(name string, known map[string]*dataFolder) (*dataFolder, error) {
	if folder := known[name]; folder != nil {
		return folder, nil
	}
	parent, err := p.readFolder(path.Dir(name), known)
	if err != nil {
		return nil, err
	}
	folder := &dataFolder{path: name}
	known[name], parent.items = folder, append(parent.items, folderItem{folder: folder})
	if _, err := p.ReadYAML(name+"/testdata.yaml", &folder.legacy); err != nil {
		return nil, err
	}
	folder.legacy = folder.legacy.over(parent.legacy)
	if err := p.readDraftKeys(folder, parent); err != nil {
		return nil, err
	}
	found, err := p.ReadYAML(name+"/test_group.yaml", &folder.config)
	folder.configured = folder.configured || found
	return folder, err
}

func (p *reader) readDraftKeys(folder, parent *dataFolder) error {
	keys := draftConfig{caseConfig: parent.config.caseConfig}
	_, err := p.ReadYAML(folder.path+"/testdata.yaml", &keys)
	folder.config.caseConfig = keys.caseConfig
	if keys.InputFlags != nil {
		folder.config.InputArgs = keys.InputFlags
	}
	if s := keys.Scoring; s != nil {
		p.draftScoring, folder.configured = true, true
		folder.config.MaxScore, folder.config.Aggregation = cmp.Or(s.MaxScore, s.Score), s.Aggregation
		folder.config.RequirePass = slices.Concat(s.RequirePass, s.OldRequirePass)
		if s.MaxScore == "" && s.Score != "" && s.Aggregation == "sum" && folder.name() != "secret" {
			p.Ask(questions.Points, i18n.Text("import.draft_score", "folder", folder.path))
		}
	}
	return err
}

func (p *reader) readTest(input archive.File, folder *dataFolder, k problemConfig) (*incoming.Test, error) {
	base := strings.TrimSuffix(input.Name, path.Ext(input.Name))
	t := &incoming.Test{ID: len(p.Tests) + 1, Input: input}
	t.Example = strings.HasPrefix(strings.ToLower(folder.name()), "sample")
	name := strings.TrimSuffix(fmt.Sprintf("%d-%s", t.ID, incoming.Slug(incoming.StemOf(input))), "-")
	t.Stem = path.Join("tests", incoming.Slug(folder.name()), name)
	t.Answer, _ = p.Find(base + ".ans")
	p.Use(t.Input, t.Answer)
	config := folder.config.caseConfig
	if _, err := p.ReadYAML(base+".yaml", &config); err != nil {
		return nil, err
	}
	if len(config.Args) > 0 {
		p.Ask(questions.Build, i18n.Text("import.no_arguments"))
	}
	t.Flags = slices.Concat(k.ValidatorFlags, folder.legacy.ValidatorFlags, config.ValidatorArgs)
	t.ValidatorArgs = config.InputArgs.of(p.validatorName)
	return t, nil
}
