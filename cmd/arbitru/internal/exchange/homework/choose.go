package homework

import "slices"

// Unplaced lists a pupil's sources that could be graded if the teacher said for which problem.
func (p *Pupil) Unplaced() (sources []Attempt) {
	for _, r := range p.refusals {
		if r.source != nil {
			sources = append(sources, *r.source)
		}
	}
	return sources
}

// Place makes one of a pupil's Unplaced sources an attempt at a problem.
func (d *Download) Place(p *Pupil, source Attempt, problem int) {
	p.refusals = slices.DeleteFunc(p.refusals, func(r Refusal) bool { return r.Path == source.Path })
	d.Unused = slices.DeleteFunc(d.Unused, func(file Unused) bool { return file.Path == source.Path })
	source.Evidence, source.Doubt = byTeacher, ""
	p.Attempts[problem] = append(p.Attempts[problem], source)
	slices.SortFunc(p.Attempts[problem], byAge)
}
