package task

import (
	"context"
	"io"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
)

// Capture is judge.Capture.
type Capture struct {
	Ended          bool
	Output, Errors string
}

// mostCaptured is how much of each stream a Capture holds.
const mostCaptured = 64 << 10

// Capture runs a program on an input, and checks nothing.
func (t Program) Capture(
	ctx context.Context, program *build.Program, limits runner.Limits, input *io.SectionReader,
) (Capture, error) {
	run, err := program.Run(ctx, t.request(limits, input))
	if err != nil {
		return Capture{}, err
	}
	defer run.Close()
	output, err := t.output(run)
	if err != nil {
		return Capture{}, err
	}
	defer output.file.Close()
	log := run.Stderr()
	return Capture{
		Ended:  run.Verdict == runner.OK,
		Output: stream.ReadAt(output.content, 0, mostCaptured),
		Errors: stream.ReadAt(log, max(0, log.Size()-mostCaptured), mostCaptured),
	}, nil
}
