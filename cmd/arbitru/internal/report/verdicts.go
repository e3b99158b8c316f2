package report

import (
	"fmt"
	"time"

	"arbitru/judge"
	"arbitru/problems/units"
)

var verdictNames = map[judge.Verdict][2]string{
	judge.Accepted: {"right", "corect"}, judge.Partial: {"partly right", "parțial corect"}, judge.WrongAnswer: {"wrong answer", "răspuns greșit"},
	judge.TimeLimit: {"too slow", "timp depășit"}, judge.MemoryLimit: {"too much memory", "memorie depășită"},
	judge.OutputLimit: {"too much output", "afișare prea lungă"}, judge.RuntimeError: {"run-time error", "eroare la rulare"},
	judge.CompileFailed: {"does not compile", "eroare de compilare"}, judge.JudgeError: {"the judge failed", "eroare a evaluatorului"},
	judge.Pending: {"waiting", "în așteptare"}, judge.OK: {"ran well", "a rulat bine"},
}

// VerdictName gives a verdict in a pupil's words, in English and in Romanian.
func VerdictName(v judge.Verdict) [2]string { return verdictNames[v] }

// Tone is the CSS class that colours a result: full, some, zero, failed or plain.
func Tone(verdict judge.Verdict, score units.Points) string {
	switch {
	case verdict == judge.Accepted:
		return "full"
	case verdict == judge.JudgeError:
		return "failed"
	case verdict == judge.Pending, verdict == judge.OK:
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
