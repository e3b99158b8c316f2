package incoming

import (
	"context"
	"time"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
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
	// Judge runs the converters of documents, and the jury's sources. Without it neither is run.
	Judge *judge.Local
	// Prove has the jury's sources run, and lets the import adopt what takes one to full marks.
	// It also lets limits that nothing states take their defaults.
	Prove bool
	// AmongMany is set for one of many problems. No flag can choose its checker, so a doubtful one is left out.
	AmongMany bool
	Status    func(message.Text) // may be nil
	// Slowest gives the longest that a problem's accepted solutions take on a test. If nil, no limit is derived.
	Slowest func(context.Context, *problems.Problem) (time.Duration, error)
	// CheckerInside is for a user who may not read this disk: Checker is then looked for only in the archive.
	CheckerInside bool
	// CheckerName stands for Checker in the report and in errors, if the user does not know the file by its path.
	CheckerName string
	// OverOwnLimits lets Time and Memory win even over a problem.toml in the archive.
	OverOwnLimits bool
	// Limits replace the default ones on the archive, unless they are zero.
	Limits archive.Limits
}

// ChangesTests says whether any option but the limits is given.
func (o Options) ChangesTests() bool {
	return o.IO != "" || o.Checker != "" || o.Protocol != "" || o.Groups != "" || o.SkipAnswerLines != 0
}

// Tell shows progress.
func (o Options) Tell(step message.Text) {
	if o.Status != nil {
		o.Status(step)
	}
}

// NoChecker is the Options.Checker that ignores the archive's.
const NoChecker = "none"
