package homework

import (
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// NoPlace stands for the problem of a source that has none.
const NoPlace = -1

// Question is a source whose problem is the teacher's to choose.
type Question struct {
	Attempt
	// Matched is the problem that it goes to if the teacher says nothing, or NoPlace.
	Matched int
	Why     message.Text
}

// Questions lists a pupil's sources that fit no one problem, or that open another problem's files.
func (p *Pupil) Questions() (all []Question) {
	for _, r := range p.refusals {
		if r.source != nil {
			all = append(all, Question{*r.source, NoPlace, r.Reason})
		}
	}
	for problem, attempts := range p.Attempts {
		for _, attempt := range attempts {
			if attempt.Doubt != "" {
				all = append(all, Question{attempt, problem, attempt.Doubt})
			}
		}
	}
	return all
}

// Place answers one of a pupil's Questions with a problem, or with NoPlace.
func (d *Download) Place(p *Pupil, q Question, problem int) {
	if q.Matched == NoPlace && problem == NoPlace {
		return
	}
	if q.Matched != NoPlace {
		asked := func(a Attempt) bool { return a.Path == q.Path }
		p.Attempts[q.Matched] = slices.DeleteFunc(p.Attempts[q.Matched], asked)
	}
	if problem == NoPlace {
		reason := i18n.Text("homework.no_choice")
		d.Unused = append(d.Unused, Unused{Path: q.Path, Reason: reason})
		p.refusals = append(p.refusals, Refusal{
			Path: q.Path, File: q.File, Fault: NoProblem, Reason: reason, problems: []int{q.Matched},
		})
		return
	}
	p.refusals = slices.DeleteFunc(p.refusals, func(r Refusal) bool { return r.Path == q.Path })
	d.Unused = slices.DeleteFunc(d.Unused, func(file Unused) bool { return file.Path == q.Path })
	q.Evidence, q.Doubt = byTeacher, ""
	p.Attempts[problem] = append(p.Attempts[problem], q.Attempt)
	slices.SortFunc(p.Attempts[problem], byAge)
}
