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
		// Points must not pass from a subtask that is scored test by test, nor to one.
		own := subtaskOf(block.Texts("groups"))
		hosts := slices.DeleteFunc(slices.Clone(scored), func(host problems.Test) bool {
			return subtaskOf(host.Groups) != own && e.isEach(block.Texts("groups"), host.Groups)
		})
		if len(hosts) == 0 {
			block.Set("splits", "")
			continue
		}
		at := successor(old[rank-1], hosts)
		if at < 0 {
			at = i % len(hosts)
		}
		now := 1 + slices.IndexFunc(scored, func(host problems.Test) bool { return host.Name == hosts[at].Name })
		if now != rank {
			block.Set("splits", now)
		}
	}
	if e.manifest.String() != before {
		e.writeManifest()
	}
}

// isEach reports whether any of these groups is scored test by test.
func (e *Edit) isEach(lists ...[]string) bool {
	return slices.ContainsFunc(slices.Concat(lists...), func(name string) bool {
		return e.group(name).Text("rule") == problems.EachRule
	})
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
