package school

import (
	"context"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/course"
)

// A practice stores no list of problems. They are found from its topic each time, so they are always the latest.

// Task is one of a topic's problems. It need not be loaded, nor even kept in the database.
type Task struct {
	// BankName has the course's prefix for an exercise. Name never does.
	BankName, Name string
	Title          course.Words
	// Exercise is nil for a problem of the bank.
	Exercise *course.Exercise
}

// Tasks lists a topic's problems: a chapter's in its order, and a tag's by title.
func (v View) Tasks(topic roster.Topic) (all []Task) {
	if chapter := v.school.Bank.Course().Chapter(topic.Chapter); chapter != nil {
		for _, e := range chapter.Exercises {
			all = append(all, Task{course.Prefix + e.Name, e.Name, e.Title, e})
		}
		return all
	}
	for _, p := range v.roster.Published {
		if !bank.NamesExercise(p.Name) && slices.Contains(p.Tags, topic.Tag) {
			all = append(all, Task{BankName: p.Name, Name: p.Name, Title: course.Words{Ro: p.Title, En: p.Title}})
		}
	}
	order := names.Order()
	slices.SortFunc(all, func(a, b Task) int { return strings.Compare(a.Name, b.Name) })
	slices.SortStableFunc(all, func(a, b Task) int { return order(a.Title.Ro, b.Title.Ro) })
	return all
}

func (v View) task(practice *roster.Assignment, name string) (Task, bool) {
	for _, t := range v.Tasks(practice.Topic()) {
		if t.Name == name || t.BankName == name {
			return t, true
		}
	}
	return Task{}, false
}

// Topics lists what a teacher can open or close: the chapters, then the tags that are published or still open.
func (v View) Topics() (all []roster.Topic) {
	for _, chapter := range v.school.Bank.Course().Chapters {
		if len(chapter.Exercises) > 0 {
			all = append(all, roster.Topic{Chapter: chapter.Number})
		}
	}
	var tags []string
	for _, p := range v.roster.Published {
		if !bank.NamesExercise(p.Name) {
			tags = append(tags, p.Tags...)
		}
	}
	for _, a := range v.roster.Practices {
		if a.Tag != "" && a.IsOpenTo(v.Classes()...) {
			tags = append(tags, a.Tag)
		}
	}
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		all = append(all, roster.Topic{Tag: tag})
	}
	return all
}

// Opening opens a topic to a class, or closes it.
type Opening struct {
	Class *roster.Class
	Topic roster.Topic
	Open  bool
}

// SetPractice makes all of some openings, or none. One that is so already changes nothing, and closing deletes no work.
func (v View) SetPractice(ctx context.Context, openings []Opening) error {
	topics := v.Topics()
	for _, o := range openings {
		switch {
		case !v.Teaches(o.Class), o.Open && !slices.Contains(topics, o.Topic):
			return ErrChoice
		case o.Class.Archived:
			return roster.ErrArchived(o.Class)
		}
	}
	return v.school.Change(ctx, func(c roster.Change) (err error) {
		ids := map[roster.Topic]int64{}
		for _, a := range c.Before.Practices {
			ids[a.Topic()] = a.ID
		}
		for _, o := range openings {
			if o.Open && ids[o.Topic] == 0 {
				if ids[o.Topic], err = c.AddPractice(ctx, EachTest, c.Now, int64(o.Topic.Chapter), o.Topic.Tag); err != nil {
					return err
				}
			}
			if o.Open {
				err = c.AddAssignmentClass(ctx, ids[o.Topic], o.Class.ID, c.Now)
			} else {
				err = c.ClosePractice(ctx, ids[o.Topic], o.Class.ID)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Practices lists those that are open to a pupil. A teacher gets none.
func (v View) Practices() []*roster.Assignment {
	if v.Who == nil || v.Who.ID == 0 || v.Who.Teacher {
		return nil
	}
	return roster.Where(v.roster.Practices, v.Sees)
}

// Practice finds one that the viewer sees, or returns nil.
func (v View) Practice(id int64) *roster.Assignment {
	if a := v.roster.Practice(id); v.Sees(a) {
		return a
	}
	return nil
}

// practiceProblem loads a problem's latest version, unless an assignment of the viewer's claims it.
func (v View) practiceProblem(ctx context.Context, practice *roster.Assignment, name string) (bank.Problem, error) {
	t, found := v.task(practice, name)
	if !found || !v.Sees(practice) {
		return bank.Problem{}, ErrNotFound
	}
	if v.claims()[t.BankName].holds {
		return bank.Problem{}, ErrClaimed
	}
	if published, isKept := v.roster.PublishedAs(t.BankName); isKept {
		return v.school.Bank.Of(ctx, PracticeEntry(v.roster, practice, published.ID))
	}
	// A whole class may open an exercise at once, and it must be kept only once.
	v.school.keeping.Lock()
	defer v.school.keeping.Unlock()
	return v.school.Exercise(context.WithoutCancel(ctx), t.Name)
}

// PracticeEntry gives a problem of the bank as a practice has it: in its latest version, and an exercise with the
// school's secret tests.
func PracticeEntry(r *roster.Roster, practice *roster.Assignment, bankID int64) store.AssignmentProblem {
	p := r.Published[bankID]
	name, isExercise := strings.CutPrefix(p.Name, course.Prefix)
	entry := store.AssignmentProblem{
		AssignmentID: practice.ID, Name: name, Title: p.Title, BankID: bankID, VersionID: p.VersionID,
	}
	if isExercise {
		entry.Seed = seedOf(p.Name, r.Secret)
	}
	return entry
}
