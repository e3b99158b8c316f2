package worksheet

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"arbitru/problems/units"
)

// columns are those to fill in. The maximum grade always follows the grade; comment is 0 if there is none.
type columns struct{ grade, comment int }

var (
	number        = regexp.MustCompile(`^\d{1,5}([.,]\d{1,5})?$`)
	commentHeader = regexp.MustCompile(`(?i)feedback|[ck]omm?ent`)
	// The last column that Moodle itself writes is a time, or a dash for none.
	timeOrDash = regexp.MustCompile(`^-$|\d{4}.*\d[:.]\d\d`)
)

func findColumns(header []field, rows []*Participant) (c columns, err error) {
	all := func(column int, holds func(string) bool) bool {
		return !slices.ContainsFunc(rows, func(p *Participant) bool { return !holds(p.value(column)) })
	}
	// Going from the right passes over numbers that pupils share, such as their year or group.
	for column := len(header) - 1; column > 2 && c.grade == 0; column-- {
		switch odd := misfits(rows, column); {
		case len(odd) == 0:
			c.grade = column - 1
		case len(odd) <= len(rows)/2:
			// These are the columns. Looking further left could put the grades in another.
			return c, fmt.Errorf("the row of %q has %q under %q and %q under %q; the first must be a number or empty, and the second the same in every row",
				odd[0].Name, odd[0].value(column-1), header[column-1].value, odd[0].value(column), header[column].value)
		}
	}
	if c.grade == 0 {
		return c, errors.New("it has no grade column followed by the maximum grade; the assignment must be graded in points, not on a scale")
	}
	for column := c.grade + 2; column < len(header); column++ {
		if commentHeader.MatchString(header[column].value) {
			c.comment = column
		}
	}
	last := len(header) - 1
	if c.comment == 0 && last > c.grade+3 && all(last-1, timeOrDash.MatchString) && !all(last, timeOrDash.MatchString) {
		c.comment = last
	}
	return c, nil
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
			if counts[value]++; counts[value] > counts[usual] {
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
