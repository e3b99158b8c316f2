package bank

import (
	"sync"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/judging"
)

// jobs is the work that a server's bank does in the background.
// Each line runs one job at a time, as a job takes half of the judge.
type jobs struct {
	judge               judging.Judge
	checking, searching *background.Line

	mu sync.Mutex
	// checks is by the version's id.
	checks map[int64]*background.Job[struct{}, struct{}]
	// searches has the latest of each problem, by its id.
	searches map[int64]search
}

// UseJudge lets the bank check and strengthen its problems, until stop is called. It comes before any other use.
func (b *Bank) UseJudge(j judging.Judge) (stop func()) {
	// Workers cannot get a version that is not stored.
	j.Engine = j.Local
	b.jobs = &jobs{
		judge: j, checking: background.NewLine(1), searching: background.NewLine(1),
		checks: map[int64]*background.Job[struct{}, struct{}]{}, searches: map[int64]search{},
	}
	return func() {
		b.jobs.checking.Close()
		b.jobs.searching.Close()
	}
}
