package school

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems"
)

// keepVersions leaves each problem in the version that it has, which only a fix changes. A new one gets the latest.
// So does a built-in problem on which no pupil has worked yet, and secret tests too. An exercise always has those.
func (s *Settings) keepVersions(r *roster.Roster, old *roster.Assignment, attempted []string) {
	for i := range s.Problems {
		entry := &s.Problems[i]
		before, known := old.Problem(entry.Name)
		known = known && before.BankID == entry.BankID && bank.IsBuiltin(before) == bank.IsBuiltin(*entry)
		published, inBank := r.Published[entry.BankID]
		switch {
		case known:
			entry.VersionID, entry.Edition, entry.Seed = before.VersionID, before.Edition, before.Seed
			entry.MaxPoints = before.MaxPoints
			if inBank {
				entry.Title = before.Title
			}
		case inBank:
			entry.VersionID, entry.Title, entry.MaxPoints = published.VersionID, published.Title, published.MaxPoints
		}
		if bank.NamesExercise(published.Name) {
			entry.Seed = seedOf(published.Name, r.Secret)
		}
		worked := known && slices.Contains(attempted, entry.Name)
		if bank.IsBuiltin(*entry) && !worked {
			entry.Edition, entry.Seed = problems.Edition(entry.Name), seedOf(entry.Name, r.Secret)
		}
	}
}

// seedOf is a positive number that tells nothing of the school's secret, nor of another problem's seed.
func seedOf(problem, secret string) int64 {
	sum := sha256.Sum256([]byte(secret + " " + problem))
	return int64(binary.BigEndian.Uint64(sum[:])>>1 | 1)
}
