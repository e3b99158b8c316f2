package problemset

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/olympiad/document"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

// The limits of a problem that states none.
const (
	defaultTime   = time.Second
	defaultMemory = 64 * units.MiB
)

// settleLimits takes each limit from the first of these that gives it: a flag, rounds.xml, the notes from CMS,
// a statement. The files come before the statements because the jury judged by them.
func (p *Problem) settleLimits(to *incoming.Problem, notes, statements []*paper, j *Joined) error {
	var all []stated
	rounds := slices.DeleteFunc(slices.Clone(p.year.rounds), func(r round) bool {
		return !p.answersTo(r.Name) || !p.isNearest(r.paper.file.Name)
	})
	slices.SortStableFunc(rounds, func(a, b round) int {
		return p.depthShared(b.paper.file.Name) - p.depthShared(a.paper.file.Name)
	})
	for _, r := range rounds {
		to.Use(r.paper.file)
		all = append(all, r.limits())
	}
	for _, d := range notes {
		to.Use(d.file)
		all = append(all, cmsLimits(d))
	}
	for _, d := range statements {
		position := max(0, slices.IndexFunc(d.names, p.answersTo))
		all = append(all, limitsIn(d.Text, d.file.Name, position, max(1, len(d.names))))
	}
	o, limits := to.Options, &to.Limits
	if o.Time == 0 {
		limits.Time = settle(to, j, "time", all, func(s stated) reading[time.Duration] { return s.time })
	}
	if o.Memory == 0 {
		limits.Memory = settle(to, j, "memory", all, func(s stated) reading[units.Bytes] { return s.memory })
		limits.Stack = settle(to, j, "stack", all, func(s stated) reading[units.Bytes] { return s.stack })
	}
	limits.Source = settle(to, j, "source size", all, func(s stated) reading[units.Bytes] { return s.source })
	if limits.Stack >= limits.Memory {
		limits.Stack = 0
	}
	for _, s := range all {
		for _, doubt := range s.doubts {
			if o.Time == 0 || o.Memory == 0 {
				to.Ask(questions.Limits, doubt)
			}
		}
	}
	return p.fillLimits(to, statements, j)
}

// settle takes the first value, and warns of any other.
func settle[T time.Duration | units.Bytes](
	to *incoming.Problem, j *Joined, subject string, all []stated, pick func(stated) reading[T],
) T {
	var first reading[T]
	name := i18n.Text("import.limit." + strings.ReplaceAll(subject, " ", "_"))
	for _, s := range all {
		switch r := pick(s); {
		case r.value == 0 || r.value == first.value:
		case first.value == 0:
			first = r
			j.note(subject, i18n.Text("import.fact.limit",
				"limit", r.value, "words", r.words, "file", path.Base(r.file)))
		default:
			to.Ask(questions.Limits, i18n.Text("import.other_limit", "subject", name, "limit", first.value,
				"taken", first.file, "other", r.file, "words", r.words))
		}
	}
	return first.value
}

// fillLimits gives the defaults, unless a program that is not installed could have read the real ones.
func (p *Problem) fillLimits(to *incoming.Problem, statements []*paper, j *Joined) error {
	o, limits := to.Options, &to.Limits
	noTime, noMemory := cmp.Or(o.Time, limits.Time) == 0, cmp.Or(o.Memory, limits.Memory) == 0
	if len(statements) > 0 && statements[0].err != nil {
		to.Ask(questions.Statement,
			i18n.Text("import.unread_statement", "file", statements[0].file.Name, "why", statements[0].err))
	}
	if len(statements) == 0 {
		statements = p.year.papers // one that was not read may be its own
	}
	for _, d := range statements {
		_, isMissing := errors.AsType[*document.MissingError](d.err)
		if isMissing && d.isStatement && o.Prove && noTime {
			return i18n.Fail("import.olympiad.unread_limits", "file", d.file.Name, "why", d.err)
		}
	}
	if !o.Prove && limits.Time == 0 {
		return nil
	}
	if noTime {
		limits.Time = defaultTime
		j.note("time", i18n.Text("import.fact.default", "limit", defaultTime))
		to.Ask(questions.Limits, i18n.Text("import.default_time", "time", defaultTime))
	}
	if noMemory {
		limits.Memory = defaultMemory
		j.note("memory", i18n.Text("import.fact.default", "limit", defaultMemory))
		to.Ask(questions.Limits, i18n.Text("import.default_memory", "memory", defaultMemory))
	}
	return nil
}
