package marks

import (
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/problems/units"
)

// afterPenalty takes an assignment's penalty for late work off some points. Whether work is late is for
// roster.Assignment.Timing to say, and whether it then counts is for Rule.Choose.
func afterPenalty(a *roster.Assignment, points units.Points) units.Points {
	return points.Mul(units.Ratio(1, 1).Sub(a.LatePenalty.Points))
}
