package problems

import (
	"fmt"
	"io"
	"strconv"

	"arbitru/judge/message"
	"arbitru/problems/internal/tomlfile"
	"arbitru/testgen"
)

// FairPlanName is how problem.toml asks for a FairPlan.
const FairPlanName = "fair"

// FairPlan is the tests of a block with plan = "fair". Their inputs depend on the model's answers, so the judge
// chooses them, starting from those of plan = "cover".
type FairPlan struct {
	// Recipe covers all that the choice depends on.
	Recipe string
	// Drawn are the tests as they are before any choice.
	Drawn []Test
	// Named is how many of the first tests keep their edge case. The others may give way to a rarer answer.
	Named int
	// Before and After are the problem's other tests.
	Before, After []Test

	drawn *drawn
}

// checkFairPlan refuses what needs the inputs to stay in their places.
func (l *loader) checkFairPlan(t tomlfile.Table) {
	written := "plan = " + strconv.Quote(FairPlanName)
	if l.Task.Type == OutputTask {
		t.Fail("plan", "loader.not_for_outputs", "key", written)
	} else if t.Has("planned") {
		t.Fail("planned", "loader.keys_clash", "key", "planned", "other_key", written)
	}
}

// openCases lets the random cases, and at least two fifths of all, give way to other inputs. It takes their names
// off, as those might then not be true. It returns how many keep theirs.
func openCases(cases []testgen.Case) (named int) {
	most := len(cases) - (2*len(cases)+2)/5
	for named < most && !cases[named].Random {
		named++
	}
	for k := named; k < len(cases); k++ {
		cases[k].Name = message.With("test_name.varied")
	}
	return named
}

// Description is narrowed as the block and its groups say.
func (f *FairPlan) Description() *testgen.Description { return f.drawn.description }

// Redrawn is test k with another input of the same case. Each try gives another, and try 0 is the test itself.
func (f *FairPlan) Redrawn(k, try int) Test {
	test := f.Drawn[k]
	if try == 0 {
		return test
	}
	c, _ := f.drawn.caseOf(k)
	seed := test.Seed + int64(try)<<48
	test.Draw = func(w io.Writer, attempt int) error { return f.Description().Draw(w, c, seed, attempt) }
	test.Recipe = digestOf("redrawn", test.Recipe, strconv.Itoa(try))
	test.AnswerRecipe = digestOf(test.AnswerRecipe, test.Recipe)
	return test
}

// Replaced is test k with an input that was found for it.
func (f *FairPlan) Replaced(k int, input []byte) Test {
	test := f.Drawn[k]
	test.Draw = func(w io.Writer, _ int) error {
		_, err := w.Write(input)
		return err
	}
	test.Redraws = false
	test.Recipe = digestOf("found", string(input))
	test.AnswerRecipe = digestOf(test.AnswerRecipe, test.Recipe)
	return test
}

// planFairly gives the tests of each fair block their plan, and recipes that cover it.
func (p *Problem) planFairly(tests []Test) {
	var before, stored string
	start := 0
	for _, b := range p.blocks {
		own := tests[start:][:b.count]
		if b.drawn != nil && b.drawn.fair {
			if stored == "" {
				stored = recipeOfStored(tests)
				before = recipeOf(tests[:start])
			}
			plan := &FairPlan{
				Recipe: p.fairRecipe(own, before, stored),
				Named:  b.drawn.named,
				Before: tests[:start],
				After:  tests[start+b.count:],
				drawn:  b.drawn,
			}
			plan.adopt(own)
		}
		if stored != "" {
			before = digestOf(before, recipeOf(own))
		}
		start += b.count
	}
}

func (p *Problem) fairRecipe(own []Test, before, stored string) string {
	parts := []string{"fair", before, stored, p.flagsRecipe(), fmt.Sprint(len(p.Check.Lines), p.Check.Tolerance)}
	for _, test := range own {
		parts = append(parts, test.AnswerRecipe)
	}
	return digestOf(parts...)
}

func (f *FairPlan) adopt(tests []Test) {
	for k := range tests {
		test := &tests[k]
		f.Drawn = append(f.Drawn, *test)
		test.Fair = f
		test.Slot = k
		test.Recipe = digestOf(f.Recipe, strconv.Itoa(k))
		test.AnswerRecipe = digestOf(test.Recipe, "answer")
	}
}

func recipeOf(tests []Test) string {
	var recipes []string
	for _, test := range tests {
		recipes = append(recipes, test.Recipe)
	}
	return digestOf(recipes...)
}

func recipeOfStored(tests []Test) string {
	var stored []Test
	for _, test := range tests {
		if test.InputFile != "" {
			stored = append(stored, test)
		}
	}
	return recipeOf(stored)
}
