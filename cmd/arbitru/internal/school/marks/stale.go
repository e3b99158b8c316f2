package marks

import (
	"context"
	"errors"
	"slices"
	"unique"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/store"
)

// awaitsFix reports whether one of a pupil's attempts at a problem was not judged on its latest version.
func (s *Sheet) awaitsFix(person int64, problem string) bool {
	latest := s.latest[problem]
	return latest != "" && s.Work[person][problem].judgedOnOtherThan(latest)
}

func (c Cell) judgedOnOtherThan(digest string) bool {
	return slices.ContainsFunc(c.judgedOn, func(other unique.Handle[string]) bool { return other.Value() != digest })
}

func (r reader) readLatest(ctx context.Context, sheet *Sheet) error {
	sheet.latest = map[string]string{}
	for _, entry := range sheet.Problems {
		digest, err := r.latestDigest(ctx, sheet, entry)
		if err != nil {
			return err
		}
		sheet.latest[entry.Name] = digest
	}
	return nil
}

// latestDigest returns the digest of a problem's latest version. It is empty for a folder that is not in the bank.
func (r reader) latestDigest(ctx context.Context, sheet *Sheet, entry store.AssignmentProblem) (string, error) {
	// Loading a problem reads all of its tests. That is skipped while every judgement was made on the stored digest.
	published := sheet.roster.Published[entry.BankID]
	agreed := true
	for _, work := range sheet.Work {
		agreed = agreed && !work[entry.Name].judgedOnOtherThan(published.Digest)
	}
	if agreed {
		return published.Digest, nil
	}
	p, err := r.Bank.Newest(ctx, entry, published.VersionID)
	if errors.Is(err, bank.ErrUnavailable) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return p.Digest, nil
}
