package draft

import (
	"time"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/units"
)

// Options are what the user says of an archive. Each wins over the archive itself.
type Options struct {
	Time   time.Duration
	Memory units.Bytes
	IO     string // "stdio", or the NAME of NAME.in and NAME.out
	// Checker is a source on disk or in the archive, or "none" to ignore the archive's.
	Checker, Protocol string
	Groups            string // as infoarena writes them
	SkipAnswerLines   int

	// Extensions are those of the languages that can be judged, in lower case.
	Extensions []string
	Progress   func(done, total int) // may be nil
	// CheckerInside is for a user who may not read this disk: Checker is then looked for only in the archive.
	CheckerInside bool
	// Limits replace the default ones on the archive, unless they are zero.
	Limits archive.Limits
}

// ChangesTests says whether any option but the limits is given.
func (o Options) ChangesTests() bool {
	return o.IO != "" || o.Checker != "" || o.Protocol != "" || o.Groups != "" || o.SkipAnswerLines != 0
}

// Protocols lists what Options.Protocol may be.
func Protocols() []string {
	return []string{"testlib", "cms", "kattis", "kilonova-legacy", "infoarena", "oji"}
}

// NoChecker is the Options.Checker that ignores the archive's.
const NoChecker = "none"
