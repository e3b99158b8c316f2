package testgen

// probeSizes are the sizes of the inputs that Probes lists.
var probeSizes = []int{3, 5, 8, 30}

// Probes lists kinds of small input on which a program may give an answer that random ones seldom get, such as
// "prime" or "sorted". Fair plans are made from this list, so it must never change.
func (d *Description) Probes() []Case {
	p := newPlanner(d)
	var probes []Case
	add := func(at scale, ask wisher) {
		if granted := p.possible(at.wishes, p.each(ask)); len(granted) > len(at.wishes) {
			probes = append(probes, p.newCase(at, "", granted))
		}
	}
	for _, size := range probeSizes {
		at := p.sized("small", size)
		probes = append(probes, p.newCase(at, "", at.wishes))
		add(at, ties)
		add(scale{wishes: at.wishes}, belowZero)
		for _, shape := range []string{"magnitudes", "prime", "digits", "square", "power", "smooth"} {
			// A size would often crowd the values together, where few have the shape.
			add(scale{wishes: at.wishes}, numberShape(shape))
		}
		for _, shape := range []string{"ascending", "descending", "equal", "distinct", "mirrored", "mountain"} {
			add(at, listShape(shape))
		}
	}
	return probes
}

func belowZero(s *step) wish {
	if s.isValue() && s.crossesZero() {
		return wish{span: s.lo.text + "..-1"}
	}
	return wish{}
}
