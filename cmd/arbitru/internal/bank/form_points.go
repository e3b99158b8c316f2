package bank

import (
	"cmp"
	"strconv"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

var hundred = units.Ratio(100, 1)

func parsePoints(text string) (units.Points, error) {
	const longest = 12
	points, err := units.ParsePoints(text)
	if err == nil && (len(text) > longest || points.Cmp(units.Ratio(1_000_000, 1)) > 0) {
		err = strconv.ErrRange
	}
	return points, err
}

// pointsAsTyped writes a fraction only where two decimals would not be exact.
func pointsAsTyped(points units.Points) string {
	if rounded, err := units.ParsePoints(points.String()); err == nil && rounded.Equal(points) {
		return points.String()
	}
	return points.Exact()
}

// pointsValue is for problem.toml, where a whole number needs no quotes.
func pointsValue(points units.Points) any {
	if whole, err := strconv.Atoi(points.Exact()); err == nil {
		return whole
	}
	return pointsAsTyped(points)
}

func (e *Edit) applyFree(was, f Form) error {
	if f.Free == was.Free {
		return nil
	}
	points, err := parsePoints(cmp.Or(f.Free, "0"))
	total, _ := units.ParsePoints(was.Total) // the form wrote it
	if err != nil || points.Cmp(total) >= 0 {
		return InField("free", i18n.Refuse(i18n.Invalid, "form.bad_free", "total", total))
	}
	e.repointed = true
	e.manifest.Set("", "free_points", pointsValue(points))
	if points.IsZero() {
		e.manifest.Set("", "free_points", "")
	}
	return nil
}

// dropStatedScores follows a change of points, after which the scores that solutions should get are no longer known.
// Their verdicts stay.
func (e *Edit) dropStatedScores() {
	for _, listed := range e.manifest.All("solutions") {
		score, err := units.ParsePoints(listed.Text("score"))
		if err != nil {
			continue
		}
		listed.Set("score", "")
		switch {
		case listed.Has("verdict"):
		case score.Equal(e.from.MaxScore):
			listed.Set("verdict", "AC")
		default:
			listed.Set("verdict", "PA|WA|TLE|MLE|OLE|RE|CE")
		}
	}
}
