package web

import (
	"fmt"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

// A moment is a time.Time or a store.Time.
type moment interface {
	Date() (year int, month time.Month, day int)
	Format(layout string) string
	Sub(earlier time.Time) time.Duration
}

// clock writes a time, with its date unless that is today, and with its year if it is months away.
func clock(language string, t moment, now time.Time) string {
	const near = 120 * 24 * time.Hour
	switch {
	case t.Format(time.DateOnly) == now.Format(time.DateOnly):
		return t.Format("15:04")
	case t.Sub(now).Abs() < near:
		return dayAnd(language, t, ", 15:04")
	default:
		return dateAndTime(language, t)
	}
}

func dateAndTime(language string, t moment) string { return dayAnd(language, t, " 2006, 15:04") }

// dayAnd writes a day and a month as the language does, and the rest by a layout. No line breaks inside it.
func dayAnd(language string, t moment, layout string) string {
	_, month, day := t.Date()
	months := strings.Fields(i18n.In(language).Say("date.months"))
	text := fmt.Sprintf("%d %s%s", day, months[month-1], t.Format(layout))
	return strings.ReplaceAll(text, " ", "\u00a0")
}

// timeLeft rounds down, so that it never promises more time than there is.
func timeLeft(left time.Duration) message.Text {
	switch minutes := int(left.Minutes()); {
	case minutes < 1:
		return message.Quote(fmt.Sprintf("%d\u00a0s", max(0, int(left.Seconds()))))
	case minutes < 60:
		return message.Quote(fmt.Sprintf("%d\u00a0min", minutes))
	case minutes < 48*60 && minutes%60 == 0:
		return message.Quote(fmt.Sprintf("%d\u00a0h", minutes/60))
	case minutes < 48*60:
		return message.Quote(fmt.Sprintf("%d\u00a0h %d\u00a0min", minutes/60, minutes%60))
	default:
		return i18n.Text("count.days", "count", minutes/(24*60))
	}
}

// countdown gives the milliseconds that clock.js counts down from. It is 0 while the end is far, since a part of
// a page that differs at each look is drawn again each time.
func countdown(left time.Duration) int64 {
	if left >= 2*time.Minute {
		return 0
	}
	return max(0, left.Milliseconds())
}

// paceFor shortens the milliseconds until a page's next look, so that it sees an assignment start or end at once.
func paceFor(usual int, a *roster.Assignment, person int64, now time.Time) int {
	const margin = 300
	for _, t := range []store.Time{a.StartFor(person), a.Due(person), a.End(person)} {
		if left := t.Sub(now).Milliseconds(); left > 0 && left+margin < int64(usual) {
			usual = int(left) + margin
		}
	}
	return usual
}

// NoticePace is how many milliseconds pass until the notice is fetched again.
func (p page) NoticePace() int {
	usual := 15_000
	if p.ExamIsNear() {
		usual = 3000
	}
	if p.In == nil {
		return usual
	}
	return paceFor(usual, p.In, p.Who.ID, p.Now)
}
