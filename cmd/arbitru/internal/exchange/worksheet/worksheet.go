// Package worksheet fills in Moodle's offline grading worksheet. Headers are
// translated and columns vary, so it goes by the shape of the values, and it
// changes no byte outside the grades and the comments.
package worksheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Worksheet is a teacher's file, with the changes made so far.
type Worksheet struct {
	Participants []*Participant

	// mark and text together are the file; encoding is nil for UTF-8.
	mark, text string
	encoding   encoding.Encoding
	separator  rune
	header     []field
	columns
}

// Participant is one pupil's row.
type Participant struct {
	// ID is the number in Identifier, such as "Participant 12". Name is Identifier if marking is blind.
	ID, Identifier, Name string

	fields  []field
	changed map[int]string
}

// A field is a value with the place of its written form in the text.
type field struct {
	value      string
	start, end int
}

// Parse fails with a message that says what the file lacks.
func Parse(data []byte) (*Worksheet, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, errors.New("it is a spreadsheet, not CSV; give the file that Moodle's \"Download grading worksheet\" saves")
	}
	w := &Worksheet{}
	var err error
	if w.mark, w.text, w.encoding, err = plaintext.Unwrap(data); err != nil {
		return nil, err
	}
	for _, separator := range ",;\t:" {
		if top, rows := w.table(separator); len(rows)*len(top) > len(w.Participants)*len(w.header) {
			w.header, w.Participants, w.separator = top, rows, separator
		}
	}
	if len(w.Participants) == 0 {
		return nil, errors.New(`no row starts with an identifier such as "Participant 123"; give the file that Moodle's "Download grading worksheet" saves`)
	}
	w.columns, err = grid{w.header, w.Participants}.findColumns()
	return w, err
}

var identifier = regexp.MustCompile(`^\s*\pL\D*(\d+)\s*$`)

// table reads the participants, and the header above them. Titles, blank rows and totals are passed over.
func (w *Worksheet) table(separator rune) (header []field, rows []*Participant) {
	const leastColumns = 4
	// A line end of any kind is one byte long or ends in a line feed, so this moves no field.
	text := w.text
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	lineStarts := []int{0, 0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return header, rows
		} else if err != nil {
			return nil, nil
		}
		fields := make([]field, len(record))
		end := len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))
		for i, value := range slices.Backward(record) {
			line, column := reader.FieldPos(i)
			fields[i] = field{strings.TrimSpace(value), lineStarts[line] + column - 1, end}
			end = fields[i].start - 1
		}
		switch id := identifier.FindStringSubmatch(record[0]); {
		case len(fields) < leastColumns || fields[0].value == "" || fields[1].value == "" && id == nil:
		case id != nil && header != nil:
			p := &Participant{ID: id[1], Identifier: fields[0].value, fields: fields, changed: map[int]string{}}
			rows = append(rows, p)
		case len(rows) == 0:
			header = fields
		}
	}
}

func (p *Participant) value(column int) string {
	if column >= len(p.fields) {
		return ""
	}
	return p.fields[column].value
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

// Maximum is the same for every row.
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
				f.start, value = f.end, strings.Repeat(string(w.separator), column-last)+value
			}
			text.WriteString(w.text[at:f.start] + value)
			at = f.end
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
