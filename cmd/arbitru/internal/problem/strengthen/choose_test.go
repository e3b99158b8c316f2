package strengthen

import (
	"fmt"
	"slices"
	"testing"
)

func mutants(count int) (all []*suspect) {
	set := &mutantSet{}
	for i := range count {
		all = append(all, &suspect{set: set, index: i})
	}
	return all
}

func catching(input string, suspects ...*suspect) *candidate {
	return &candidate{input: []byte(input), catches: suspects}
}

func inputsOf(chosen []*candidate) (inputs []string) {
	for _, c := range chosen {
		inputs = append(inputs, string(c.input))
	}
	return inputs
}

func choose(candidates []*candidate, mostSpare int) []*candidate {
	return (&baseline{}).newChoice(findings{candidates, newAtlas()}).choose(mostSpare)
}

func TestTheFewestAndShortestInputsAreChosen(t *testing.T) {
	m := mutants(4)
	m[3].caughtBefore = true
	got := inputsOf(choose([]*candidate{
		catching("a", m[0]),
		catching("both", m[0], m[1]),
		catching("a long one", m[2]),
		catching("c", m[2]),
		catching("old", m[3]),
	}, MostTests))
	if want := []string{"c", "both"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPersonsProgramComesBeforeAnyMutants(t *testing.T) {
	var candidates []*candidate
	for i := range 2 * MostTests {
		candidates = append(candidates, catching(fmt.Sprint(i), mutants(5)...))
	}
	candidates = append(candidates, catching("a submission's", &suspect{Suspect: Suspect{Submission: 1}}))
	if got := inputsOf(choose(candidates, MostTests)); len(got) != MostTests || !slices.Contains(got, "a submission's") {
		t.Errorf("got %q", got)
	}
}

func TestOnlySoManyInputsAreChosenForTheirRatings(t *testing.T) {
	var candidates []*candidate
	for i := range 5 {
		raters := mutants(2)
		for _, rater := range raters {
			rater.caughtBefore = true
			rater.isRater = true
		}
		candidates = append(candidates, catching(fmt.Sprint(i), raters...))
	}
	for _, mostRated := range []int{0, 3} {
		if got := choose(candidates, mostRated); len(got) != mostRated {
			t.Errorf("got %d tests, want %d", len(got), mostRated)
		}
	}
}
