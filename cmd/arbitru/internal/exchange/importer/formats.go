package importer

import (
	"arbitru/cmd/arbitru/internal/exchange/cms"
	"arbitru/cmd/arbitru/internal/exchange/draft"
	"arbitru/cmd/arbitru/internal/exchange/kattis"
	"arbitru/cmd/arbitru/internal/exchange/kilonova"
	"arbitru/cmd/arbitru/internal/exchange/olympiad"
	"arbitru/cmd/arbitru/internal/exchange/polygon"
)

// formats are tried in order, and the first that detects its own files reads them.
var formats = []struct {
	detect func(*draft.Contents) bool
	read   func(*draft.Problem) error
}{
	{kattis.Detect, kattis.Read},
	{polygon.Detect, polygon.Read},
	{cms.Detect, cms.Read},
	{kilonova.Detect, kilonova.Read},
	{isUnread, refuseUnread},
	{olympiad.Detect, olympiad.Read},
}

func readAnyFormat(p *draft.Problem) error {
	for _, format := range formats {
		if format.detect(p.Contents) {
			return format.read(p)
		}
	}
	return ErrNoTests
}
