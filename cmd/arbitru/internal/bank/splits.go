package bank

import (
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/manifest"
	"arbitru/problems"
)

// keepSplits comes after tests are added or removed, which changes their numbers. A test that splits
// another's points stays with it, or else goes to the one in its place.
func (e *Edit) keepSplits() {
	blocks := slices.DeleteFunc(e.manifest.All("tests"), func(block *manifest.Table) bool { return !block.Has("splits") })
	if len(blocks) == 0 {
		return
	}
	hosts, old := make([]problems.Test, len(blocks)), e.from.Tests(e.from.Seed)
	for i, block := range blocks {
		number, _ := strconv.Atoi(block.Text("splits")) // it has loaded
		hosts[i] = old[number-1]
		block.Set("splits", "")
		block.Set("points", 0)
	}
	e.writeManifest()
	var scored []problems.Test
	if p, err := problems.Load(e.folder); err == nil { // if not, saving says why
		scored = slices.DeleteFunc(p.Tests(p.Seed), func(test problems.Test) bool { return test.Points.IsZero() })
	}
	for i, block := range blocks {
		host := hosts[i]
		at := slices.IndexFunc(scored, func(test problems.Test) bool {
			return test.Recipe == host.Recipe || test.InputFile == host.InputFile && host.InputFile != ""
		})
		if at < 0 {
			at = slices.IndexFunc(scored, func(test problems.Test) bool { return test.Name == host.Name })
		}
		if block.Set("points", ""); len(scored) == 0 {
			continue
		} else if at < 0 {
			at = i % len(scored)
		}
		block.SetRaw("splits", scored[at].Name)
	}
}
