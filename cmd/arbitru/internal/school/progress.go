package school

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Step is how a pupil stands on one problem, in practice and in the assignments that show their scores.
type Step struct {
	Task
	Practice *roster.Assignment
	// Best is nil if nothing was sent. It has no score only if no submission has one.
	Best *store.Result
	// Hints counts those that were opened.
	Hints int
	// Claim is set only for the pupil's own map.
	Claim Claim

	// latest is the id of the latest submission.
	latest int64
}

// Solved reports whether a submission earned all the points.
func (s Step) Solved() bool {
	if s.Best == nil {
		return false
	}
	j := s.Best.Judgement
	return j.Verdict.Scored() && !j.MaxScore.IsZero() && j.Score.Equal(j.MaxScore)
}

// Progress is how a pupil stands on one topic.
type Progress struct {
	Practice *roster.Assignment
	Steps    []Step
	// Tried counts those that are not solved yet.
	Solved, Tried int
}

// Done reports whether all of the topic's problems are solved.
func (p Progress) Done() bool { return p.Solved > 0 && p.Solved == len(p.Steps) }

// Map is how a pupil stands on some topics.
type Map struct {
	Pupil  *roster.Person
	Topics []Progress
}

// Solved counts the solved problems of all the topics.
func (m Map) Solved() (count int) {
	for _, topic := range m.Topics {
		count += topic.Solved
	}
	return count
}

func (m Map) steps() (all []Step) {
	for _, topic := range m.Topics {
		all = append(all, topic.Steps...)
	}
	return all
}

// Next is what to do now: the problem that was last worked on or, once that is solved, the first after it that is not.
// It is nil if nothing is left.
func (m Map) Next() *Step {
	steps, last := m.steps(), 0
	for i, step := range steps {
		if step.latest > steps[last].latest {
			last = i
		}
	}
	return firstToDo(slices.Concat(steps[last:], steps[:last]))
}

// After is what to do after a submission in a practice. It is another problem, or nil.
func (m Map) After(s store.Submission) *Step {
	steps := m.steps()
	at := slices.IndexFunc(steps, func(step Step) bool { return step.Practice.ID == s.AssignmentID && step.Name == s.Problem })
	if at < 0 {
		return firstToDo(steps)
	}
	isOther := func(step Step) bool { return step.BankName != steps[at].BankName }
	return firstToDo(roster.Where(slices.Concat(steps[at:], steps[:at]), isOther))
}

func firstToDo(steps []Step) *Step {
	if at := slices.IndexFunc(steps, func(s Step) bool { return !s.Solved() && !s.Claim.Locked() }); at >= 0 {
		return &steps[at]
	}
	return nil
}

// Map has the topics that are open to a pupil, but for those with no problem.
func (v View) Map(ctx context.Context) (Map, error) {
	blank := roster.Where(v.blankProgress(v.Practices()), func(p Progress) bool { return len(p.Steps) > 0 })
	claims := v.claims()
	for _, topic := range blank {
		for i, step := range topic.Steps {
			topic.Steps[i].Claim = claims[step.BankName]
		}
	}
	return v.mapOf(ctx, v.Who, blank)
}

// ClassProgress is a class's pupils on some topics.
type ClassProgress struct {
	// Topics have the problems, and no one's work.
	Topics []Progress
	Maps   []Map
}

// ProgressOf gives a teacher the maps of a class's pupils on some practices.
func (v View) ProgressOf(ctx context.Context, class *roster.Class, practices []*roster.Assignment) (ClassProgress, error) {
	if !v.Teaches(class) {
		return ClassProgress{}, ErrNotFound
	}
	progress := ClassProgress{Topics: v.blankProgress(practices)}
	if len(practices) == 0 {
		return progress, nil
	}
	// A pupil of an archived class may have moved on to colleagues, and their practice with them.
	for _, pupil := range roster.Where(class.Pupils, v.Manages) {
		m, err := v.mapOf(ctx, pupil, progress.Topics)
		if err != nil {
			return progress, err
		}
		progress.Maps = append(progress.Maps, m)
	}
	return progress, nil
}

func (v View) blankProgress(practices []*roster.Assignment) (all []Progress) {
	for _, a := range practices {
		topic := Progress{Practice: a}
		for _, t := range v.Tasks(a.Topic()) {
			topic.Steps = append(topic.Steps, Step{Task: t, Practice: a})
		}
		all = append(all, topic)
	}
	return all
}

// mapOf fills a copy of some blank topics with a pupil's work.
func (v View) mapOf(ctx context.Context, pupil *roster.Person, blank []Progress) (Map, error) {
	results, errResults := v.school.Store.ScoresOf(ctx, pupil.ID)
	hints, err := v.school.Store.HintsOf(ctx, pupil.ID)
	if err := errors.Join(errResults, err); err != nil {
		return Map{}, err
	}
	byName := map[string][]*store.Result{}
	for i, r := range results {
		if name := v.roster.Published[r.BankID].Name; name != "" && v.showsOnMap(pupil, r.Submission) {
			byName[name] = append(byName[name], &results[i])
		}
	}
	m := Map{Pupil: pupil}
	for _, topic := range blank {
		topic.Steps = slices.Clone(topic.Steps)
		for i := range topic.Steps {
			step := &topic.Steps[i]
			step.take(byName[step.BankName])
			if step.Exercise != nil {
				step.Hints = hints[step.Name]
			}
			if step.Solved() {
				topic.Solved++
			} else if step.Best != nil {
				topic.Tried++
			}
		}
		m.Topics = append(m.Topics, topic)
	}
	return m, nil
}

// showsOnMap leaves out work whose score the pupil may not know. For a teacher, it also leaves out colleagues' assignments.
func (v View) showsOnMap(pupil *roster.Person, s store.Submission) bool {
	a := v.roster.HomeOf(s)
	if a == nil || a.IsPractice() {
		return a != nil
	}
	return a.Feedback != ExamplesOnly && v.isShownIn(a, s.Problem) && (!v.Who.Teacher || v.Oversees(a, pupil))
}

// take picks the best of some results, which are oldest first.
func (s *Step) take(results []*store.Result) {
	for _, r := range results {
		s.latest = r.ID
		if s.Best == nil || !isBetter(s.Best.Judgement, r.Judgement) {
			s.Best = r
		}
	}
}

// isBetter compares shares of the points, since a later version may be out of another total.
func isBetter(a, b judge.Judgement) bool {
	if !a.Verdict.Scored() || !b.Verdict.Scored() {
		return a.Verdict.Scored()
	}
	return a.Score.Mul(b.MaxScore).Cmp(b.Score.Mul(a.MaxScore)) > 0
}
