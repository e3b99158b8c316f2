package similar

import "slices"

// A ring is three or more users with one program that they are unlikely each to have written. Their number would
// make the program look common, so they count as one.
//
// Lines from the board make no ring. They are few, and nearly everyone has them or each typed them with blanks of their
// own.
const (
	leastInRing = 3
	// ringWeight is what being in one ring counts as an accident.
	ringWeight = 20

	// These are the evidence that a ring needs, by how alike its members are.
	longEvidence   = 60 // the same statements: about 25 that no one else has
	editedEvidence = 24 // nearly the same statements
	pastedEvidence = 15 // the same statements and blanks
	wordedEvidence = 6  // the same names too
	// nearlySame is the part of its steps that an edited program keeps.
	nearlySame = 0.65
)

// A ringFinder knows a class as it is before any ring is counted as one.
type ringFinder struct {
	census
	// written counts the users who have a statement, by its wording.
	written map[uint64]int32
	rings   [][]*profile
}

func markRings(class []*profile) {
	f := ringFinder{census: censusOf(class)}
	f.written, _ = countHolders(class, func(p *profile) (keys []uint64) {
		for _, s := range p.own {
			keys = append(keys, s.wording)
		}
		return keys
	})
	programs := groupBy(class, func(p *profile) uint64 { return p.program })
	for _, edited := range editedPrograms(programs) {
		if members := outsideRings(edited); f.evidence(members) >= editedEvidence*f.doubt() {
			f.accept(members)
		}
	}
	for _, same := range programs {
		f.findAmong(outsideRings(same))
	}
	countAsOne(class, f.rings)
}

// findAmong looks for rings among sources that have the same program.
func (f *ringFinder) findAmong(same []*profile) {
	evidence := f.evidence(same)
	if evidence >= longEvidence || evidence >= pastedEvidence*f.doubt() && f.isPasted(same) {
		f.accept(same)
		return
	}
	for _, worded := range groupBy(same, func(p *profile) uint64 { return p.wording }) {
		if members := outsideRings(worded); f.isWordedRing(members) {
			f.accept(f.withRenamed(members[0], outsideRings(same)))
		}
	}
}

// isWordedRing reports whether sources that are the same token for token are a ring. Their length alone may tell: the
// other sources may be disguised copies too, which make each step look common.
func (f *ringFinder) isWordedRing(members []*profile) bool {
	switch {
	case usersOf(members) < leastInRing || !f.isMostlyUncommon(members[0]):
		return false
	case members[0].size >= 2*tenLines:
		return true
	case members[0].size >= tenLines:
		return f.isPasted(members)
	}
	return f.isPasted(members) && f.evidence(members) >= wordedEvidence*f.doubt()
}

func (f *ringFinder) accept(members []*profile) {
	f.rings = append(f.rings, members)
	users := usersOf(members)
	for _, p := range members {
		p.ring = users
	}
}

func usersOf(profiles []*profile) int {
	return len(groupBy(profiles, func(p *profile) string { return p.source.User }))
}

func outsideRings(profiles []*profile) []*profile {
	return slices.DeleteFunc(slices.Clone(profiles), func(p *profile) bool { return p.ring > 0 })
}

// editedPrograms gives, for each program, the sources of it and of those that are nearly the same, largest set first.
// It leaves out a set that has half of the different programs: those are likelier to come from a starter.
func editedPrograms(programs [][]*profile) (sets [][]*profile) {
	firsts := make([]*profile, len(programs))
	steps := make([]float32, len(programs))
	for i, same := range programs {
		firsts[i], steps[i] = same[0], same[0].totals()[Steps]
	}
	near := make([][]int, len(programs))
	eachShare(firsts, func(a, b int, shared amounts) {
		if shared[Steps] > nearlySame*max(steps[a], steps[b]) {
			near[a], near[b] = append(near[a], b), append(near[b], a)
		}
	})
	for i, others := range near {
		if len(others) == 0 || 2*(len(others)+1) >= len(programs) {
			continue
		}
		members := slices.Clone(programs[i])
		for _, other := range others {
			members = append(members, programs[other]...)
		}
		sets = append(sets, members)
	}
	slices.SortStableFunc(sets, func(a, b []*profile) int { return len(b) - len(a) })
	return sets
}

// evidence weighs what most of the members share, by its rarity among everyone else. It is 0 if they are too few.
func (f *ringFinder) evidence(members []*profile) (weight float32) {
	if usersOf(members) < leastInRing {
		return 0
	}
	inside := censusOf(members)
	for _, t := range members[0].traits {
		holders := int(inside.holders[t.key])
		if t.kind != Wording && 2*holders > inside.voters {
			weight += t.weight * rarity(int(f.holders[t.key])-holders, f.voters-inside.voters)
		}
	}
	return weight
}

// isNearlyAll reports whether so many users are more than four fifths of a class. Three or four never are: they do
// not show what a class was taught.
func (f *ringFinder) isNearlyAll(users int) bool { return users > 4 && 5*users > 4*f.voters }

// isPasted reports whether the members' text seems to have been passed on, not typed by each: most have the same blanks
// inside their statements, and a fair part of the class wrote something else.
func (f *ringFinder) isPasted(members []*profile) bool {
	users := usersOf(members)
	if users < leastInRing || f.isNearlyAll(users) {
		return false
	}
	typings := groupBy(members, func(p *profile) uint64 { return p.typing })
	return slices.ContainsFunc(typings, func(same []*profile) bool { return 2*usersOf(same) > users })
}

// isMostlyUncommon reports whether most of a source is not statements that nearly all have word for word.
func (f *ringFinder) isMostlyUncommon(p *profile) bool {
	size := 0
	for _, s := range p.own {
		if !f.isNearlyAll(int(f.written[s.wording])) {
			size += s.size
		}
	}
	return 2*size > p.size
}

// withRenamed picks the sources that have the wording of seed, or a string or a comment of four words or more from it.
func (f *ringFinder) withRenamed(seed *profile, sameProgram []*profile) []*profile {
	return slices.DeleteFunc(sameProgram, func(p *profile) bool {
		return p.wording != seed.wording && !slices.ContainsFunc(seed.traits, func(t trait) bool {
			_, isShared := p.find(t.key)
			isPhrase := (t.kind == Strings || t.kind == Comments) && t.weight >= 4*wordWeight
			return isShared && isPhrase && !f.isNearlyAll(int(f.holders[t.key]))
		})
	})
}

// countAsOne gives the sources of each ring a trait of their own, and all the sources of its users one voter.
func countAsOne(class []*profile, rings [][]*profile) {
	voters := map[string]string{}
	for i, members := range rings {
		mark := trait{key: mix(uint64(Ring), uint64(i)), weight: ringWeight, kind: Ring}
		for _, p := range members {
			voters[p.source.User] = members[0].source.User
			place, _ := slices.BinarySearchFunc(p.traits, mark.key, byKey)
			p.traits = slices.Insert(p.traits, place, mark)
		}
	}
	for _, p := range class {
		if voter, found := voters[p.source.User]; found {
			p.voter = voter
		}
	}
}
