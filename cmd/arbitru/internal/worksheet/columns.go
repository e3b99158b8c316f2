package worksheet

import (
	"errors"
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
		maximum, _ := units.ParsePoints(rows[0].value(column)) // 0 unless it is a number
		isMaximum := func(value string) bool {
			points, _ := units.ParsePoints(value)
			return number.MatchString(value) && points.Equal(maximum)
		}
		isGrade := func(value string) bool { return value == "" || value == "-" || number.MatchString(value) }
		if !maximum.IsZero() && all(column, isMaximum) && all(column-1, isGrade) {
			c.grade = column - 1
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
