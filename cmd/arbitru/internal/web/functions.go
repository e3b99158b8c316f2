package web

import (
	"crypto/rand"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// functions are those that templates have besides the catalogue's.
func functions(language string) template.FuncMap {
	words := i18n.In(language)
	return template.FuncMap{
		"verdict": func(v judge.Verdict) string { return words.Say("verdict." + string(v)) },
		"titleOf": func(entry store.AssignmentProblem) string { return bank.TitleOf(entry, language) },
		"title":   func(a *roster.Assignment) string { return title(a, language) },
		"classes": roster.ClassList, "thisYears": thisYears,
		"tone": report.Tone, "markTone": markTone, "appealTone": appealTone,
		"noPoints": func() units.Points { return units.Points{} },
		"ms":       report.Milliseconds, "kb": report.Kilobytes, "next": func(i int) int { return i + 1 },
		"timeShare":   func(used, limit time.Duration) float64 { return float64(1000*used/max(1, limit)) / 1000 },
		"memoryShare": func(used, limit units.Bytes) float64 { return float64(1000*used/max(1, limit)) / 1000 },
		"percent":     func(share store.Points) units.Points { return share.Mul(units.Ratio(100, 1)) },
		"clock":       func(t moment) string { return clock(language, t, time.Now()) },
		"date":        func(t moment) string { return dateAndTime(language, t) },
		"left":        func(t store.Time) message.Text { return timeLeft(time.Until(t.Time)) },
		"countdown":   func(t store.Time) int64 { return countdown(time.Until(t.Time)) },

		"has": slices.Contains[[]string], "hasNumber": slices.Contains[[]int], "join": strings.Join, "once": rand.Text,

		"segment": url.PathEscape, "stepAddress": stepAddress,
		"topicTitle": func(topic roster.Topic) string { return topicTitle(topic, language) },
	}
}

func markTone(m marks.Mark) string {
	switch share := m.Share(); {
	case m.State == marks.Failed:
		return "failed"
	case !m.Counts():
		return "plain"
	case share.Cmp(units.Ratio(4, 9)) < 0: // under 5, from 1 to 10
		return "zero"
	case share.Cmp(units.Ratio(8, 9)) < 0:
		return "some"
	default:
		return "full"
	}
}

func thisYears(classes []*roster.Class) []*roster.Class {
	return roster.Where(classes, func(c *roster.Class) bool { return !c.Archived })
}

func appealTone(appeal *marks.Appeal) string {
	switch {
	case appeal.Points.IsZero():
		return "zero"
	case appeal.Points.Equal(appeal.Problem.MaxPoints.Points):
		return "full"
	default:
		return "some"
	}
}
