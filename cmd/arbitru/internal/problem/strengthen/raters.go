package strengthen

// Some mutants are used to rate small inputs. They are mutants that few inputs catch, and each marks a step of the
// solution that seldom matters. An input that catches many of them makes many steps matter, so another program's
// mistake is likelier to show on it too.

const (
	mostRaters = 32
	// A mutant may become a rater if one of its first so many inputs catches it.
	triesToBecomeRater = 60
)

// canRate reports whether catching a mutant says that an input is demanding, and not merely large.
func (s *suspect) canRate() bool {
	return s.isMutant() && !s.passesAllTests() && !s.isCostly() && !s.mutant().NeedsLargeInput
}

// mayRate reports whether to run a mutant on a candidate as a rater, or to see whether it should become one.
func (s *search) mayRate(suspect *suspect, c *candidate) bool {
	if c.climbs || !c.isCheapFor(suspect) || !suspect.canRate() {
		return false
	}
	// Finding which mutant of a batch failed takes many runs, so one that was caught and passed over gets no second chance.
	return suspect.isRater || s.raters < mostRaters && suspect.tries < triesToBecomeRater && suspect.hits == 0
}

// appointRaters makes raters of a few of the mutants that a candidate has caught.
func (s *search) appointRaters(c *candidate) {
	// The mutants that one input catches are often alike. Those that a tiny one catches are all boundary cases.
	places := 4
	if c.tiny {
		places = 1
	}
	for _, caught := range c.catches {
		// A mutant that most inputs catch would not tell them apart.
		isRarelyCaught := caught.tries > 2*caught.hits
		if places > 0 && s.raters < mostRaters && !caught.isRater && caught.canRate() && isRarelyCaught {
			caught.isRater = true
			s.raters++
			places--
		}
	}
}

// rating counts the raters that a candidate catches.
func (c *candidate) rating() (count int) {
	for _, s := range c.catches {
		count += oneIf(s.isRater)
	}
	return count
}
