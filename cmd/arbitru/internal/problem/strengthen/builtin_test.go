package strengthen

import (
	"flag"
	"testing"

	"arbitru/problems"
)

var allMutants = flag.Bool("all-mutants", false, "mutate the solutions of every built-in problem, and not only the quickest")

// The figures are those of docs/problems.md. A mutant that passes the tests must also pass every input of a search.
func TestTheBuiltinProblemsCatchEveryFaultyMutant(t *testing.T) {
	slow(t)
	const inputs = 200
	figures := map[string]struct{ mutants, caught int }{"gladiatori": {44, 36}, "gondola": {94, 74}, "split": {282, 211}}
	for _, name := range problems.Builtins() {
		t.Run(name, func(t *testing.T) {
			if name != "gladiatori" && !*allMutants {
				t.Skip("it takes minutes; give -all-mutants")
			}
			result := strengthened(t, must(problems.Open(name)), inputs)
			if want := figures[name]; result.Mutants != want.mutants || result.CaughtBefore != want.caught {
				t.Errorf("the tests catch %d of %d mutants, want %d of %d",
					result.CaughtBefore, result.Mutants, want.caught, want.mutants)
			}
			if result.CaughtBefore+len(result.Survivors) != result.Mutants {
				t.Errorf("some faulty mutants get full marks:\n%s\n%v", result.Files["problem.toml"], result.Leftovers)
			}
			if len(result.Disagreements) > 0 {
				t.Errorf("the right solutions disagree: %.2000v", result.Disagreements)
			}
		})
	}
}
