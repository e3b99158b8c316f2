package terminal

import (
	"time"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/problems/units"
)

// LimitsJSON prints what Limits does, as one object for time and one for memory.
func (t *Terminal) LimitsJSON(measured author.LimitsReport) {
	for _, r := range []author.Resource{author.Time, author.Memory} {
		unit, size := "ms", float64(time.Millisecond)
		if r == author.Memory {
			unit, size = "KiB", float64(units.KiB)
		}
		var solutions []map[string]any
		for _, m := range measured.Solutions {
			least, most, cutOff := m.Spread(r)
			solutions = append(solutions, map[string]any{
				"file": m.File, "stated": author.Stated(m.Solution),
				"least": float64(least) / size, "most": float64(most) / size, "cut_off": cutOff,
			})
		}
		a := measured.Advice[r]
		object := map[string]any{
			"resource": r.String(), "unit": unit, "limit": float64(a.Limit) / size, "solutions": solutions,
			"fits": a.Fits(), "thin": a.ThinBelow || a.ThinAbove, "from": nil, "below": nil,
		}
		if a.Exists() {
			object["from"] = float64(a.From) / size
			if a.LetsIn != "" {
				object["below"] = float64(a.Below) / size
			}
		}
		if r == author.Time {
			object["fits_half_as_fast"] = a.AtSpeed(1.0 / author.SpeedFactor).Fits()
			object["fits_twice_as_fast"] = a.AtSpeed(author.SpeedFactor).Fits()
		}
		t.JSON(object)
	}
}
