package school

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"
)

// The model is the manual's rules for marks, worked out afresh from a plain history. It shares no code with the school.
type model struct {
	now    time.Time
	scales map[string][2]int64
	rounds map[string]bool
	// pupils is by id, and lacks those who were merged away.
	pupils    map[int64]string
	stays     []modelStay
	versions  map[string]answers
	homework  []modelHomework
	submitted []modelSubmission
}

type modelStay struct {
	pupil        int64
	class        string
	joined, left time.Time
}

type modelHomework struct {
	id        int64
	classes   []string
	given     time.Time
	due, late time.Time
	penalty   int64
	rule      string
	versions  map[string]answers
	arranged  map[int64]modelArrangement
	appeals   map[modelCell]modelAppeal
	// leftOut is by class.
	leftOut map[string]bool
}

type modelArrangement struct {
	due     time.Time
	excused bool
	// own is the teacher's mark as a share of the scale, or nil.
	own *big.Rat
}

type modelCell struct {
	pupil   int64
	problem string
}

type modelAppeal struct {
	hundredths int64
	at         time.Time
}

type modelSubmission struct {
	id, homework, pupil int64
	problem             string
	prints              int
	at                  time.Time
	judgedOn            answers
	practice            bool
}

func (m model) clone() model {
	m.scales, m.pupils, m.versions = maps.Clone(m.scales), maps.Clone(m.pupils), maps.Clone(m.versions)
	m.stays, m.homework, m.submitted = slices.Clone(m.stays), slices.Clone(m.homework), slices.Clone(m.submitted)
	m.rounds = maps.Clone(m.rounds)
	for i := range m.homework {
		h := &m.homework[i]
		h.versions, h.arranged = maps.Clone(h.versions), maps.Clone(h.arranged)
		h.appeals, h.leftOut = maps.Clone(h.appeals), maps.Clone(h.leftOut)
	}
	return m
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (h modelHomework) dueFor(pupil int64) time.Time { return later(h.due, h.arranged[pupil].due) }
func (h modelHomework) endFor(pupil int64) time.Time { return later(h.dueFor(pupil), h.late) }

func (h modelHomework) openAt(now time.Time) bool {
	end := h.endFor(0)
	for pupil := range h.arranged {
		end = later(end, h.endFor(pupil))
	}
	return now.Before(end)
}

// classesAt lists those of some classes that a pupil is in at a moment, which may be yet to come.
func (m model) classesAt(pupil int64, among []string, moment time.Time) (classes []string) {
	for _, class := range among {
		if slices.ContainsFunc(m.stays, func(s modelStay) bool {
			return s.pupil == pupil && s.class == class && !s.joined.After(moment) && (s.left.IsZero() || s.left.After(moment))
		}) {
			classes = append(classes, class)
		}
	}
	return classes
}

// nearestClass is the last of the homework's that the pupil joined before it was due, or else the first.
func (m model) nearestClass(h modelHomework, pupil int64) string {
	var stays []modelStay
	for _, s := range m.stays {
		if s.pupil == pupil && slices.Contains(h.classes, s.class) {
			stays = append(stays, s)
		}
	}
	slices.SortFunc(stays, func(a, b modelStay) int { return a.joined.Compare(b.joined) })
	for _, s := range slices.Backward(stays) {
		if !s.joined.After(h.due) {
			return s.class
		}
	}
	return stays[0].class
}

// counting lists a pupil's submissions that were made before their time was over.
func (m model) counting(h modelHomework, pupil int64) (all []modelSubmission) {
	for _, s := range m.submitted {
		if s.homework == h.id && s.pupil == pupil && !s.practice && s.at.Before(h.endFor(pupil)) {
			all = append(all, s)
		}
	}
	return all
}

// points is the most that the rule gives for the work on time, with or without any one late submission.
// It also says when that was first reached.
func (h modelHomework) points(work []modelSubmission) (most int64, reached time.Time) {
	score := func(s modelSubmission) (hundredths int64) {
		for _, answer := range s.judgedOn {
			if answer == s.prints {
				hundredths += 2500
			}
		}
		if !s.at.Before(h.dueFor(s.pupil)) {
			return hundredths * (100 - h.penalty) / 100
		}
		return hundredths
	}
	onTime := slices.DeleteFunc(slices.Clone(work), func(s modelSubmission) bool { return !s.at.Before(h.dueFor(s.pupil)) })
	switch {
	case len(work) == 0:
		return 0, reached
	case h.rule == "first":
		return score(work[0]), work[0].at
	case h.rule == "last" && len(onTime) > 0:
		work = work[len(onTime)-1:]
	}
	for _, s := range work {
		if score(s) > most {
			most, reached = score(s), s.at
		}
	}
	return most, reached
}

// total adds up a pupil's problems. An appeal stands unless what counts came after it, and is worth more.
func (m model) total(h modelHomework, pupil int64) (hundredths int64, appealed bool) {
	for problem := range h.versions {
		points, reached := h.points(slices.DeleteFunc(m.counting(h, pupil), func(s modelSubmission) bool { return s.problem != problem }))
		appeal, found := h.appeals[modelCell{pupil, problem}]
		if found && (reached.Before(appeal.at) || points <= appeal.hundredths) {
			points = appeal.hundredths
		}
		hundredths, appealed = hundredths+points, appealed || found
	}
	return hundredths, appealed
}

// settles reports whether a problem has an appeal, and none of a pupil's work on it came later.
func (h modelHomework) settles(work []modelSubmission, cell modelCell) bool {
	appeal, found := h.appeals[cell]
	return found && !slices.ContainsFunc(work, func(s modelSubmission) bool { return s.problem == cell.problem && s.at.After(appeal.at) })
}

// A modelMark is how a pupil stands in one homework. It has no classes where it is not the pupil's.
type modelMark struct {
	classes []string
	word    string
	// share is the place on the scale, for a word that is "", "own " or "missing".
	share *big.Rat
	stale bool
}

func (k modelMark) earned() bool { return k.classes != nil && (k.word == "" || k.word == "own ") }

func (m model) owes(h modelHomework, pupil int64) bool {
	return m.classesAt(pupil, h.classes, later(h.due, h.given)) != nil ||
		m.classesAt(pupil, h.classes, later(h.dueFor(pupil), h.given)) != nil
}

func (m model) mark(h modelHomework, pupil int64) (k modelMark) {
	work, arranged := m.counting(h, pupil), h.arranged[pupil]
	owes := m.owes(h, pupil)
	points, appealed := m.total(h, pupil)
	k.classes = m.classesAt(pupil, h.classes, later(h.due, h.given))
	if k.classes == nil && (owes || work != nil || appealed || arranged.excused || arranged.own != nil) {
		k.classes = []string{m.nearestClass(h, pupil)}
	}
	switch {
	case arranged.own != nil:
		k.word, k.share = "own ", arranged.own
	case arranged.excused:
		k.word = "excused"
	case work != nil, appealed:
		k.share = big.NewRat(points, 10000*int64(len(h.versions)))
		k.stale = slices.ContainsFunc(work, func(s modelSubmission) bool {
			return s.judgedOn != m.versions[s.problem] && !h.settles(work, modelCell{pupil, s.problem})
		})
	case m.now.Before(h.dueFor(pupil)):
		k.word = "not_due"
	case owes:
		k.word, k.share = "missing", new(big.Rat)
	default:
		k.word = "not_owed"
	}
	return k
}

// onScale is rounded to two decimals, or to none if the class rounds its marks.
func (m model) onScale(class string, share *big.Rat) *big.Rat {
	if m.rounds[class] {
		return m.withDecimals(0, class, share)
	}
	return m.withDecimals(2, class, share)
}

func (m model) withDecimals(decimals int, class string, share *big.Rat) *big.Rat {
	scale := m.scales[class]
	value := new(big.Rat).Mul(share, big.NewRat(scale[1]-scale[0], 1))
	value.SetString(value.Add(value, big.NewRat(scale[0], 1)).FloatString(decimals))
	return value
}

func decimal(value *big.Rat) string {
	return strings.TrimSuffix(strings.TrimRight(value.FloatString(2), "0"), ".")
}

// text is a mark as a class's gradebook has it.
func (m model) text(k modelMark, class string) string {
	if !k.earned() {
		return k.word
	}
	return k.word + decimal(m.onScale(class, k.share))
}

func (m model) gradebook(class string) (rows []string) {
	homework := slices.DeleteFunc(slices.Clone(m.homework), func(h modelHomework) bool { return !slices.Contains(h.classes, class) })
	slices.SortFunc(homework, func(a, b modelHomework) int { return cmp.Or(a.due.Compare(b.due), cmp.Compare(a.id, b.id)) })
	for pupil, name := range m.pupils {
		row, listed := name+":", m.classesAt(pupil, []string{class}, m.now) != nil
		for _, h := range homework {
			k := m.mark(h, pupil)
			if !slices.Contains(k.classes, class) {
				row += " -"
				continue
			}
			row, listed = row+" "+m.text(k, class), true
			if k.stale {
				row += "*"
			}
		}
		if mean := m.mean(class, pupil); mean != nil {
			row += " = " + decimal(mean)
		}
		if listed {
			rows = append(rows, row)
		}
	}
	slices.Sort(rows)
	return rows
}

// mean is nil for a pupil who has none.
func (m model) mean(class string, pupil int64) *big.Rat {
	sum, count := new(big.Rat), int64(0)
	for _, h := range m.homework {
		if k := m.mark(h, pupil); slices.Contains(k.classes, class) && k.share != nil && !h.leftOut[class] {
			sum.Add(sum, m.onScale(class, k.share))
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return sum.Quo(sum, big.NewRat(count, 1))
}

// ranking has a row for each pupil who took part: their place is 1 more than the number of those with more points.
func (m model) ranking(h modelHomework) (rows []string) {
	totals := map[int64]int64{}
	for pupil := range m.pupils {
		if total, appealed := m.total(h, pupil); appealed || m.counting(h, pupil) != nil {
			totals[pupil] = total
		}
	}
	for pupil, total := range totals {
		place := 1
		for _, other := range totals {
			if other > total {
				place++
			}
		}
		rows = append(rows, fmt.Sprintf("%d. %s: %s", place, m.pupils[pupil], decimal(big.NewRat(total, 100))))
	}
	slices.Sort(rows)
	return rows
}

// A modelCost is an earned mark that a change moves, or work that it makes overdue.
type modelCost struct {
	key     string
	classes []string
}

// costs compares two models. In the later one, heir has what was giver's.
func (m model) costs(next model, giver, heir int64) (all []modelCost) {
	for i, h := range m.homework {
		for pupil := range m.pupils {
			was, becomes := m.mark(h, pupil), pupil
			if pupil == giver {
				becomes = heir
			}
			is := next.mark(next.homework[i], becomes)
			newlyOverdue := pupil != giver && is.classes != nil && is.word == "missing" && (was.classes == nil || was.word != "missing")
			if newlyOverdue || was.earned() && m.differs(was, next, is) {
				all = append(all, modelCost{fmt.Sprint(h.id, " ", pupil), m.ownersOf(h, pupil)})
			}
		}
	}
	return all
}

// ownersOf lists the classes whose teachers answer for a pupil's mark.
func (m model) ownersOf(h modelHomework, pupil int64) []string {
	if classes := m.mark(h, pupil).classes; classes != nil {
		return classes
	}
	if !m.wasIn(h, pupil) {
		return nil
	}
	return []string{m.nearestClass(h, pupil)}
}

func (m model) wasIn(h modelHomework, pupil int64) bool {
	return slices.ContainsFunc(m.stays, func(s modelStay) bool { return s.pupil == pupil && slices.Contains(h.classes, s.class) })
}

func (m model) differs(was modelMark, next model, is modelMark) bool {
	if is.classes == nil || m.text(was, was.classes[0]) != next.text(is, is.classes[0]) {
		return true
	}
	return slices.ContainsFunc(was.classes, func(class string) bool {
		return !slices.Contains(is.classes, class) || m.text(was, class) != next.text(is, class)
	})
}

// takeFixes gives a homework the latest versions, and judges on them the work of the pupils who are chosen.
// It reports whether any of that was judged on another.
func (m model) takeFixes(h modelHomework, chosen func(pupil int64) bool, problems ...string) (outdated bool) {
	for _, problem := range problems {
		h.versions[problem] = m.versions[problem]
		for i, s := range m.submitted {
			if s.homework == h.id && s.problem == problem && chosen(s.pupil) {
				outdated = outdated || s.judgedOn != m.versions[problem]
				m.submitted[i].judgedOn = m.versions[problem]
			}
		}
	}
	return outdated
}

func (h modelHomework) problems() []string { return slices.Sorted(maps.Keys(h.versions)) }

func (m *model) leaveClasses(pupil int64, except string) {
	for i, s := range m.stays {
		if s.pupil == pupil && s.left.IsZero() && s.class != except {
			m.stays[i].left = m.now
		}
	}
}

func (m *model) move(pupil int64, class string) {
	m.leaveClasses(pupil, class)
	if m.classesAt(pupil, []string{class}, m.now) == nil {
		m.stays = append(m.stays, modelStay{pupil: pupil, class: class, joined: m.now})
	}
}

func (m *model) merge(giver, heir int64) {
	delete(m.pupils, giver)
	for i := range m.stays {
		if m.stays[i].pupil == giver {
			m.stays[i].pupil = heir
		}
	}
	for i := range m.submitted {
		if m.submitted[i].pupil == giver {
			m.submitted[i].pupil = heir
		}
	}
	for _, h := range m.homework {
		given, kept := h.arranged[giver], h.arranged[heir]
		h.arranged[heir] = modelArrangement{later(given.due, kept.due), given.excused || kept.excused, cmp.Or(kept.own, given.own)}
		delete(h.arranged, giver)
		for problem := range h.versions {
			appeal, has := h.appeals[modelCell{giver, problem}]
			if _, heirHas := h.appeals[modelCell{heir, problem}]; has && !heirHas {
				h.appeals[modelCell{heir, problem}] = appeal
			}
		}
	}
}
