// Package meters checks that time and memory are measured correctly on this machine, by running programs that use a
// known amount of each. It also tells how fast the machine is.
package meters

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"strings"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

//go:embed probe/probe.c
var probe []byte

// Reading is one check of a meter.
type Reading struct {
	Asked, Got string
	Good       bool
}

// Check runs the programs and gives a reading for each. It needs a C compiler.
func Check(ctx context.Context, local *judge.Local) ([]Reading, error) {
	program, err := local.Compile(ctx, judge.Source{Name: "probe.c", Data: probe, Language: "c"})
	if err != nil {
		return nil, err
	}
	defer program.Close()
	limits := judge.Limits{Time: 500 * time.Millisecond, Memory: 2048 * units.KiB}
	checks := []struct {
		asked   string
		kib, ms int
		verdict judge.Verdict
		within  func(judge.Run) bool
	}{
		{"touch 1000 KB and free it", 1000, 0, judge.OK, func(r judge.Run) bool {
			return 1000*units.KiB <= r.Memory && r.Memory <= 1128*units.KiB
		}},
		{"touch 2100 KB under 2048 KB", 2100, 0, judge.MemoryLimit, nil},
		{"compute for 200 ms", 0, 200, judge.OK, func(r judge.Run) bool {
			return (r.CPU - 200*time.Millisecond).Abs() <= 10*time.Millisecond
		}},
		{"compute for 5 s under 0.5 s", 0, 5000, judge.TimeLimit, func(r judge.Run) bool {
			return r.CPU <= 570*time.Millisecond
		}},
	}
	var readings []Reading
	for _, c := range checks {
		input := strings.NewReader(fmt.Sprintln(c.kib, c.ms))
		run, err := program.Run(ctx, limits, io.NewSectionReader(input, 0, input.Size()))
		if err != nil {
			return nil, err
		}
		got := fmt.Sprintf("%s, %d ms, %d KB", run.Verdict, run.CPU.Milliseconds(), run.Memory/units.KiB)
		readings = append(readings, Reading{
			c.asked, got, run.Verdict == c.verdict && (c.within == nil || c.within(run)),
		})
	}
	return readings, nil
}
