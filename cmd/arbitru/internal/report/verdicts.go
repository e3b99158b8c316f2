package report

import (
	"fmt"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

// Tone is the CSS class that colours a result: full, some, zero, failed or plain.
func Tone(verdict judge.Verdict, score units.Points) string {
	switch {
	case verdict == judge.Accepted:
		return "full"
	case verdict == judge.JudgeError:
		return "failed"
	case verdict == judge.Pending, verdict == judge.OK, verdict == judge.Skipped:
		return "plain"
	case score.IsZero() && verdict != judge.Partial:
		return "zero"
	default:
		return "some"
	}
}

// Milliseconds writes a measured time.
func Milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

// Kilobytes writes a measured size.
func Kilobytes(size units.Bytes) string { return fmt.Sprintf("%d KB", kib(size)) }

func kib(size units.Bytes) int64 { return int64((size + units.KiB - 1) / units.KiB) }
