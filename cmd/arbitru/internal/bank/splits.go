package bank

import (
	"maps"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/manifest"
	"arbitru/problems"
)

func splitting(m *manifest.Manifest) []*manifest.Table {
	return slices.DeleteFunc(m.All("tests"), func(block *manifest.Table) bool { return !block.Has("splits") })
}

// keepSplits comes after tests may have been added or removed, which changes their numbers. A test that splits
// another's points stays with it, or else goes to the one in its place.
func (e *Edit) keepSplits() {
	blocks := splitting(e.manifest)
	if len(blocks) == 0 {
		return
	}
	scored, err := e.scoredWithoutSplits()
	if err != nil {
		return // saving says why
	}
	old, before := e.from.Tests(e.from.Seed), e.manifest.String()
	for i, block := range blocks {
		number, _ := strconv.Atoi(block.Text("splits")) // it has loaded
		if len(scored) == 0 {
			block.Set("splits", "")
		} else if at := successor(old[number-1], scored); at < 0 {
			block.SetRaw("splits", scored[i%len(scored)].Name)
		} else if scored[at].Name != block.Text("splits") {
			block.SetRaw("splits", scored[at].Name)
		}
	}
	if e.manifest.String() != before {
		e.writeManifest()
	}
}

// successor finds what became of a test: the one with its file, its input or its number.
func successor(was problems.Test, tests []problems.Test) int {
	for _, same := range []func(problems.Test) bool{
		func(t problems.Test) bool { return t.InputFile == was.InputFile && was.InputFile != "" },
		func(t problems.Test) bool { return t.Recipe == was.Recipe && t.Name == was.Name },
		func(t problems.Test) bool { return t.Recipe == was.Recipe },
		func(t problems.Test) bool { return t.Name == was.Name },
	} {
		if at := slices.IndexFunc(tests, same); at >= 0 {
			return at
		}
	}
	return -1
}

// scoredWithoutSplits lists the tests that have points of their own, whatever numbers the others name.
func (e *Edit) scoredWithoutSplits() ([]problems.Test, error) {
	trial := Edit{folder: e.folder}
	trial.folder.files, trial.folder.tree = maps.Clone(e.folder.files), maps.Clone(e.folder.tree)
	trial.manifest, _ = manifest.Parse(e.manifest.String()) // it is valid
	for _, block := range splitting(trial.manifest) {
		block.Set("splits", "")
		block.Set("points", 0)
	}
	trial.writeManifest()
	p, err := problems.Load(trial.folder)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(p.Tests(p.Seed), func(test problems.Test) bool { return test.Points.IsZero() }), nil
}
