package incoming

import (
	"fmt"
	"time"

	"arbitru/problems"
	"arbitru/problems/units"
)

// Extras are what only the richer formats say of a problem. Its paths are those in the problem.
type Extras struct {
	// IO holds file names of any shape. It counts only where IOName is empty and --io is not given.
	IO               problems.IO
	Task             problems.Task
	FreePoints       units.Points
	BuildFlags       map[string][]string
	Model, Validator string
	// TimeRule derives the time limit, where none is stated, from the slowest accepted solution.
	TimeRule *TimeRule
}

// TimeRule multiplies a time by Factor, and rounds it up to a whole number of Steps.
type TimeRule struct {
	Factor float64
	Step   time.Duration
}

// AnyFailure is the verdict of a solution that is known only not to be accepted.
const AnyFailure = "PA|WA|TLE|MLE|OLE|RE"

// SettleOwnPoints moves into a group the points of each test that is in another group too, or that is an example.
func (p *Problem) SettleOwnPoints() {
	for _, t := range p.Tests {
		if !t.Points.IsZero() && (len(t.Groups) > 0 || t.Example) {
			gates := t.Groups
			t.Groups = nil
			p.AddGroup(Group{Name: fmt.Sprint("test-", t.ID), Rule: "worst", Points: t.Points}, []*Test{t})
			t.Groups, t.Points = append(t.Groups, gates...), units.Points{}
		}
	}
}
