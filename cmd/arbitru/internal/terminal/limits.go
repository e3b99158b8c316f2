package terminal

import (
	"fmt"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/problems/units"
)

func amount(r author.Resource, value int64) string {
	if r == author.Time {
		return report.Milliseconds(time.Duration(value))
	}
	return report.Kilobytes(units.Bytes(value))
}

// Limits prints, for time and then for memory, a bar for each solution and what follows from them.
func (t *Terminal) Limits(measured author.LimitsReport) {
	for _, r := range []author.Resource{author.Time, author.Memory} {
		advice := measured.Advice[r]
		var rows [][]Cell
		for _, m := range measured.Solutions {
			least, most, cutOff := m.Spread(r)
			used := amount(r, most)
			if cutOff {
				used = "over " + amount(r, r.Of(measured.Wide))
			} else if amount(r, least) != used {
				used = strings.Fields(amount(r, least))[0] + "–" + used
			}
			tone := Good
			if most > advice.Limit {
				tone = Bad
			}
			rows = append(rows, []Cell{
				Text(m.File), Text(author.Stated(m.Solution)),
				{Text: bar(least, most, advice.Limit), Tone: tone}, Number(used),
			})
		}
		scale := fmt.Sprintf("0%*s %s", barLimit, "|", amount(r, advice.Limit))
		t.Table([]string{r.String(), "stated", scale, "heaviest test"}, rows)
		if r == author.Memory {
			t.consumers(measured.Solutions)
		}
		t.advice(r, advice, r.Of(measured.Wide))
		if r == author.Time && advice.Exists() {
			t.elsewhere("half", advice.AtSpeed(1.0/author.SpeedFactor))
			t.elsewhere("twice", advice.AtSpeed(author.SpeedFactor))
		}
		t.Printf("\n")
	}
	for _, m := range measured.Solutions {
		if m.Wrong != "" {
			t.Logf("warning: %s gets %s, so it may need more than was measured\n", m.File, m.Wrong)
		}
	}
}

func (t *Terminal) elsewhere(speed string, a author.Advice) {
	start := fmt.Sprintf("On a machine %s as fast, %s would", speed, amount(author.Time, a.Limit))
	switch {
	case a.Limit < a.From:
		t.Line(Doubt, "%s be too tight: %s would need %s.", start, a.Needs, amount(author.Time, a.From))
	case !a.Fits():
		t.Line(Doubt, "%s be too generous: %s would need only %s to do better than stated.",
			start, a.LetsIn, amount(author.Time, a.Below))
	case a.LetsIn == "":
		t.Line(Good, "%s give each solution its stated result.", start)
	default:
		t.Line(Good, "%s separate the solutions.", start)
	}
}

func (t *Terminal) consumers(solutions []author.Measured) {
	for _, m := range solutions {
		for _, f := range m.Consumers {
			t.Printf("%s: %s\n", place(m.File, f.Line), f.Text.Clauses())
		}
	}
}

// barLimit is where the limit stands on a bar, which is twice as long.
const barLimit = 16

// bar is solid up to the least reading and shaded up to the most.
func bar(least, most, limit int64) string {
	var text strings.Builder
	for cell := range int64(2 * barLimit) {
		if cell == barLimit {
			text.WriteString("|")
		}
		switch start := cell * limit / barLimit; {
		case cell == 2*barLimit-1 && most > 2*limit:
			text.WriteString(">")
		case least > start:
			text.WriteString("█")
		case most > start:
			text.WriteString("▒")
		default:
			text.WriteString(" ")
		}
	}
	return text.String()
}

func (t *Terminal) advice(r author.Resource, a author.Advice, wide int64) {
	limit, from, below := amount(r, a.Limit), amount(r, a.From), amount(r, a.Below)
	switch {
	case a.Hopeless != "":
		t.Line(Bad, "No range exists: no %s limit up to %s gives %s its stated result.",
			r, amount(r, wide), a.Hopeless)
		return
	case !a.Exists():
		t.Line(Bad, "No range exists: %s needs %s, but from %s on %s does better than stated. "+
			"Make the tests larger or harder.", a.Needs, from, below, a.LetsIn)
		return
	case a.LetsIn == "":
		t.Printf("Range: any %s limit from %s to at least %s gives each solution its stated result.\n",
			r, from, amount(r, wide))
	default:
		t.Printf("Range: any %s limit from %s to below %s gives each solution its stated result.\n", r, from, below)
	}
	switch {
	case a.Limit < a.From:
		t.Line(Bad, "%s is too tight: %s needs %s.", limit, a.Needs, from)
	case !a.Fits():
		t.Line(Bad, "%s is too generous: %s does better than stated.", limit, a.LetsIn)
	case !a.ThinBelow && !a.ThinAbove:
		t.Line(Good, "%s is right.", limit)
	}
	if a.ThinBelow {
		t.Line(Doubt, "%s works, but the margin is thin: %s needs %s, and may fail on another machine.",
			limit, a.Needs, from)
	}
	if a.ThinAbove {
		t.Line(Doubt, "%s works, but the margin is thin: %s needs only %s to do better than stated.",
			limit, a.LetsIn, below)
	}
}
