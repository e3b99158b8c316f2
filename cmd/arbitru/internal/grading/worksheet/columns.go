package worksheet

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/delimited"
	"arbitru/problems/units"
)

// Moodle writes: the identifier; the name and fields of the profile, unless marking is blind; the status; perhaps
// dates, the group and the marker; the grade; its maximum or its scale; perhaps the workflow's state; whether the
// grade can be changed; the times of the submission and of the grade, perhaps with pasted text between; the comment.

// columns are the places of those that matter. The maximum always follows the grade. One that is absent is 0.
type columns struct{ name, status, grade, comment int }

var (
	number        = regexp.MustCompile(`^\d{1,5}([.,]\d{1,5})?$`)
	timeOrDash    = regexp.MustCompile(`^-$|\d{4}.*\d[:.]\d\d`)
	commentHeader = regexp.MustCompile(`(?i)feedback|[ck]omm?ent`)
	statusHeader  = regexp.MustCompile(`(?i)^(status|stare|starea|statut|stato|stav|estado|état|állapot|статус)$`)
	groupHeader   = regexp.MustCompile(`(?i)gro?up|team|echip|[eé]quip|csoport|skupin|груп`)
	scaleHeader   = regexp.MustCompile(`(?i)^(e?s[ck][aá]l[aăe]|scar[aă]|barème|échelle|шкала)$`)
	no            = regexp.MustCompile(`(?i)^(no|nu|non|nein|nem|não|nie|ne|nee|nej|nei|ei|hayır|нет|ні|не|όχι)$`)
)

var errScale = errors.New("it has no grade column followed by the maximum grade; " +
	"the assignment must be graded in points, not on a scale")

// A grid is a worksheet's cells.
type grid struct {
	header []delimited.Cell
	rows   []*Participant
}

func (g grid) all(column int, holds func(string) bool) bool {
	return !slices.ContainsFunc(g.rows, func(p *Participant) bool { return !holds(p.value(column)) })
}

func (g grid) holdsTimes(column int) bool { return g.all(column, timeOrDash.MatchString) }

// holdsScale knows a scale by its heading, or by its items, one a line, followed by a word such as Yes.
func (g grid) holdsScale(column int) bool {
	items := g.rows[0].value(column)
	return scaleHeader.MatchString(g.header[column].Value) ||
		strings.Contains(items, "\n") && g.all(column, func(value string) bool { return value == items }) &&
			g.all(column+1, func(value string) bool { return value != "" && !timeOrDash.MatchString(value) })
}

// mayHoldMaximum keeps a year or a department, and the teacher's own columns at the end, from passing for the maximum.
func (g grid) mayHoldMaximum(column int) bool {
	const farthestTime = 3
	timed := false
	for other := 1; other < len(g.header); other++ {
		if g.holdsTimes(other) {
			timed = true
			if other > column {
				return other-column <= farthestTime
			}
		}
	}
	return !timed
}

func (g grid) findGrade() (int, error) {
	// Going from the right passes over numbers that pupils share, such as their year or group.
	for column := len(g.header) - 1; column > 2; column-- {
		switch odd := misfits(g.rows, column); {
		case g.holdsScale(column):
			return 0, errScale
		case len(odd) > len(g.rows)/2 || !g.mayHoldMaximum(column):
		case len(odd) == 0:
			return column - 1, nil
		default:
			// These are the columns. Looking further left could put the grades in another.
			return 0, fmt.Errorf("the row of %q has %q under %q and %q under %q; "+
				"the first must be a number or empty, and the second the same in every row", odd[0].Name,
				odd[0].value(column-1), g.header[column-1].Value, odd[0].value(column), g.header[column].Value)
		}
	}
	return 0, errScale
}

// findName returns 0 if the second column is the status. In an unknown language, most of its values then repeat.
func (g grid) findName() int {
	distinct := map[string]bool{}
	for _, p := range g.rows {
		distinct[p.value(1)] = true
	}
	known := slices.IndexFunc(g.header, func(f delimited.Cell) bool { return statusHeader.MatchString(f.Value) })
	if known == 1 || known < 0 && len(g.rows) > 2 && len(distinct) <= len(g.rows)/2 {
		return 0
	}
	return 1
}

func (g grid) findColumns() (c columns, err error) {
	c.name = g.findName()
	for _, p := range g.rows {
		p.Name = cmp.Or(p.value(c.name), p.Identifier)
	}
	if c.grade, err = g.findGrade(); err != nil {
		return c, err
	}
	for column, heading := range g.header {
		if column < c.grade && statusHeader.MatchString(heading.Value) {
			c.status = column
		} else if column > c.grade+1 && commentHeader.MatchString(heading.Value) {
			c.comment = column
		}
	}
	last := len(g.header) - 1
	if c.comment == 0 && last > c.grade+3 && g.holdsTimes(last-1) && !g.holdsTimes(last) {
		c.comment = last
	}
	return c, nil
}

// groupColumns returns the columns that may name the teams: the one so headed, or else the two before the grade.
func (w *Worksheet) groupColumns() (columns []int) {
	for column := w.grade - 1; column > max(w.status, w.name+1, 1); column-- {
		if groupHeader.MatchString(w.header[column].Value) {
			return []int{column}
		}
		if column >= w.grade-2 {
			columns = append(columns, column)
		}
	}
	return columns
}

// misfits returns the rows that do not have the usual maximum grade in a column, and a grade before it.
func misfits(rows []*Participant, column int) (odd []*Participant) {
	maximum := func(p *Participant) string {
		if points, _ := units.ParsePoints(p.value(column)); number.MatchString(p.value(column)) && !points.IsZero() {
			return points.Exact()
		}
		return ""
	}
	usual, counts := "", map[string]int{}
	for _, p := range rows {
		if value := maximum(p); value != "" {
			counts[value]++
			if counts[value] > counts[usual] {
				usual = value
			}
		}
	}
	for _, p := range rows {
		grade := p.value(column - 1)
		if usual == "" || maximum(p) != usual || grade != "" && grade != "-" && !number.MatchString(grade) {
			odd = append(odd, p)
		}
	}
	return odd
}
