package importer

import (
	"arbitru/cmd/arbitru/internal/formats/cms"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/kattis"
	"arbitru/cmd/arbitru/internal/formats/kilonova"
	"arbitru/cmd/arbitru/internal/formats/olympiad"
	"arbitru/cmd/arbitru/internal/formats/polygon"
)

// formats are tried in order, and the first that detects its own files reads them.
var formats = []struct {
	detect func(*incoming.Contents) bool
	read   func(*incoming.Problem) error
}{
	{kattis.Detect, kattis.Read},
	{polygon.Detect, polygon.Read},
	{cms.Detect, cms.Read},
	{kilonova.Detect, kilonova.Read},
	{isUnread, refuseUnread},
	{olympiad.Detect, olympiad.Read},
}

func readAnyFormat(p *incoming.Problem) error {
	for _, format := range formats {
		if format.detect(p.Contents) {
			return format.read(p)
		}
	}
	return ErrNoTests
}
