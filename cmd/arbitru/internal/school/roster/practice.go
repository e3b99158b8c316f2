package roster

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/store"
)

// A topic's practice is stored as an assignment, so that its submissions go the one way. The roster keeps it apart:
// neither Assignments nor Assignment has it, and so nothing that makes marks can come upon it.
// It lists no problems, and its classes are those to which it is open now.

// Topic is a chapter of the course, or else the bank's problems that have a tag.
type Topic struct {
	Chapter int
	Tag     string
}

// Topic is the zero value unless this is a practice.
func (a *Assignment) Topic() Topic { return Topic{int(a.Chapter), a.Tag} }

// IsPractice reports whether this is a topic's practice. It is false for nil.
func (a *Assignment) IsPractice() bool { return a != nil && a.Topic() != Topic{} }

// IsOpenTo reports whether a practice is open to one of some classes, which is not archived.
func (a *Assignment) IsOpenTo(classes ...*Class) bool {
	return shareAny(a.Classes, Where(classes, func(c *Class) bool { return !c.Archived }))
}

// byTopic puts the chapters before the tags.
func byTopic(a, b *Assignment) int {
	return cmp.Or(strings.Compare(a.Tag, b.Tag), cmp.Compare(a.Chapter, b.Chapter))
}

// Practice finds a practice by id, or returns nil.
func (r *Roster) Practice(id int64) *Assignment {
	if a := r.assignments[id]; a.IsPractice() {
		return a
	}
	return nil
}

// PracticeOf finds a topic's practice, or returns nil if it has never been opened.
func (r *Roster) PracticeOf(topic Topic) *Assignment {
	if at := slices.IndexFunc(r.Practices, func(a *Assignment) bool { return a.Topic() == topic }); at >= 0 {
		return r.Practices[at]
	}
	return nil
}

// HomeOf finds the assignment or the practice that a submission is in, or returns nil.
func (r *Roster) HomeOf(s store.Submission) *Assignment { return r.assignments[s.AssignmentID] }

// PublishedAs finds a problem of the bank by its name there.
func (r *Roster) PublishedAs(name string) (store.PublishedRow, bool) {
	row, found := r.Published[r.publishedIDs[name]]
	return row, found
}
