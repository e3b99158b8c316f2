package bank

import (
	"maps"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

func splitting(m *manifest.Manifest) []*manifest.Table {
	return slices.DeleteFunc(m.All("tests"), func(block *manifest.Table) bool { return !block.Has("splits") })
}

// keepSplits updates which test each added test takes its points from, after tests were added or removed and so
// renumbered. It stays with the same test, or else goes to the one now in that place.
func (e *Edit) keepSplits() {
	blocks := splitting(e.manifest)
	if len(blocks) == 0 {
		return
	}
	scored, err := hostsIn(e.folder, e.manifest)
	if err != nil {
		return // saving says why
	}
	old := e.from.Hosts()
	before := e.manifest.String()
	for i, block := range blocks {
		rank, _ := strconv.Atoi(block.Text("splits")) // it has loaded
		if len(scored) == 0 {
			block.Set("splits", "")
		} else if at := successor(old[rank-1], scored); at < 0 {
			block.Set("splits", 1+i%len(scored))
		} else if at+1 != rank {
			block.Set("splits", at+1)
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

// hostsIn lists the tests that have points of their own. It loads a copy without any splits, as their numbers may
// now be out of range.
func hostsIn(folder storedFolder, m *manifest.Manifest) ([]problems.Test, error) {
	folder.files = maps.Clone(folder.files)
	folder.tree = maps.Clone(folder.tree)
	trial := Edit{folder: folder}
	trial.manifest, _ = manifest.Parse(m.String()) // it is valid
	for _, block := range splitting(trial.manifest) {
		block.Set("splits", "")
		block.Set("points", 0)
	}
	trial.writeManifest()
	p, err := problems.Load(trial.folder)
	if err != nil {
		return nil, err
	}
	return p.Hosts(), nil
}
