// Package worksheet fills in Moodle's offline grading worksheet. Headers are
// translated and columns vary, so it goes by the shape of the values, and it
// changes no byte outside the grades and the comments.
package worksheet

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"arbitru/cmd/arbitru/internal/delimited"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Worksheet is a teacher's file, with the changes made so far.
type Worksheet struct {
	Participants []*Participant

	// mark is the file's byte order mark, and text is the rest of it. encoding is nil for UTF-8.
	mark, text string
	encoding   encoding.Encoding
	separator  rune
	header     []delimited.Cell
	columns
}

// Participant is one pupil's row.
type Participant struct {
	// ID is the number in Identifier, such as "Participant 12". Name is Identifier if marking is blind.
	ID, Identifier, Name string

	fields  []delimited.Cell
	changed map[int]string
}

// Parse reads a worksheet. Its error says what the file lacks.
func Parse(data []byte) (*Worksheet, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("it is a spreadsheet, not CSV; " +
			"give the file that Moodle's \"Download grading worksheet\" saves")
	}
	w := &Worksheet{}
	var err error
	if w.mark, w.text, w.encoding, err = plaintext.Unwrap(data); err != nil {
		return nil, err
	}
	rows, separator := delimited.Read(w.text, ",;\t:", func(rows [][]delimited.Cell) int {
		header, participants := participantsOf(rows)
		return len(header) * len(participants)
	})
	w.separator = separator
	w.header, w.Participants = participantsOf(rows)
	if len(w.Participants) == 0 {
		return nil, errors.New(`no row starts with an identifier such as "Participant 123"; ` +
			`give the file that Moodle's "Download grading worksheet" saves`)
	}
	w.columns, err = grid{w.header, w.Participants}.findColumns()
	return w, err
}

var identifier = regexp.MustCompile(`^\s*\pL\D*(\d+)\s*$`)

// participantsOf also returns the header above them. Titles, blank rows and totals are passed over.
func participantsOf(rows [][]delimited.Cell) (header []delimited.Cell, participants []*Participant) {
	const leastColumns = 4
	for _, row := range rows {
		switch id := identifier.FindStringSubmatch(row[0].Value); {
		case len(row) < leastColumns || row[0].Value == "" || row[1].Value == "" && id == nil:
		case id != nil && header != nil:
			p := &Participant{ID: id[1], Identifier: row[0].Value, fields: row, changed: map[int]string{}}
			participants = append(participants, p)
		case len(participants) == 0:
			header = row
		}
	}
	return header, participants
}

func (p *Participant) value(column int) string {
	if column >= len(p.fields) {
		return ""
	}
	return p.fields[column].Value
}

// Blind reports whether the worksheet hides the pupils' names.
func (w *Worksheet) Blind() bool { return w.name == 0 }

// Teams returns the members by their team's name, from the column in which isTeam knows a name. It is nil if none is.
func (w *Worksheet) Teams(isTeam func(name string) bool) map[string][]*Participant {
	for _, column := range w.groupColumns() {
		if slices.ContainsFunc(w.Participants, func(p *Participant) bool { return isTeam(p.value(column)) }) {
			teams := map[string][]*Participant{}
			for _, p := range w.Participants {
				teams[p.value(column)] = append(teams[p.value(column)], p)
			}
			return teams
		}
	}
	return nil
}

// Locked reports whether Moodle says that the grade cannot be changed.
func (w *Worksheet) Locked(p *Participant) bool {
	return slices.ContainsFunc([]int{w.grade + 2, w.grade + 3}, func(column int) bool {
		return column != w.comment && no.MatchString(p.value(column))
	})
}

// Grade returns the grade that the row came with, if it has one.
func (w *Worksheet) Grade(p *Participant) (grade units.Points, given bool) {
	grade, err := units.ParsePoints(p.value(w.grade))
	return grade, err == nil && number.MatchString(p.value(w.grade))
}

// Maximum returns the highest grade, which is the same for every row.
func (w *Worksheet) Maximum() units.Points {
	maximum, _ := units.ParsePoints(w.Participants[0].value(w.grade + 1)) // findColumns has read it
	return maximum
}

// Comment returns the comment that the row came with, and whether there is a column for one.
func (w *Worksheet) Comment(p *Participant) (comment string, possible bool) {
	if w.comment == 0 {
		return "", false
	}
	return p.value(w.comment), true
}

// Fill gives a participant a grade, to two decimals, and a comment if there is a column for one.
func (w *Worksheet) Fill(p *Participant, grade units.Points, comment string) {
	whole, fraction, _ := strings.Cut(grade.String(), ".")
	p.changed[w.grade] = whole + w.decimalMark(p) + (fraction + "00")[:2]
	if old, possible := w.Comment(p); possible && comment != old {
		p.changed[w.comment] = comment
	}
}

func (w *Worksheet) decimalMark(p *Participant) string {
	for _, row := range append([]*Participant{p}, w.Participants...) {
		numbers := row.value(w.grade+1) + row.value(w.grade)
		if at := strings.IndexAny(numbers, ".,"); at >= 0 {
			return numbers[at : at+1]
		}
	}
	// Spreadsheets separate with semicolons where the comma is the decimal mark.
	if w.separator == ';' {
		return ","
	}
	return "."
}

// Bytes returns the file, in the encoding that it came in.
func (w *Worksheet) Bytes() ([]byte, error) {
	var text strings.Builder
	at := 0
	for _, p := range w.Participants {
		last := len(p.fields) - 1
		for _, column := range []int{w.grade, w.comment} {
			value, changed := p.changed[column]
			if !changed {
				continue
			}
			if strings.ContainsAny(value, "\" \r\n"+string(w.separator)) {
				value = `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
			}
			f := p.fields[min(column, last)]
			if column > last {
				// The row's empty fields at the end were left out.
				f.Start, value = f.End, strings.Repeat(string(w.separator), column-last)+value
			}
			text.WriteString(w.text[at:f.Start] + value)
			at = f.End
		}
	}
	text.WriteString(w.text[at:])
	if w.encoding == nil {
		return []byte(w.mark + text.String()), nil
	}
	encoded, err := encoding.ReplaceUnsupported(w.encoding.NewEncoder()).String(text.String())
	if err != nil {
		return nil, fmt.Errorf("encode the worksheet: %w", err)
	}
	return []byte(w.mark + encoded), nil
}
