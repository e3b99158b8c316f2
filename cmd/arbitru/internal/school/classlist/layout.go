package classlist

import (
	"cmp"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
)

func (l Layout) check(sheets []*sheet) error {
	width, height := 0, 0
	for _, s := range sheets {
		width, height = max(width, widthOf(s.rows)), max(height, len(s.rows))
	}
	noColumn := i18n.Refuse(i18n.Invalid, "list.no_column", "last", width)
	for i, column := range l.Name {
		if column < 0 || column >= width {
			return noColumn
		} else if slices.Contains(l.Name[:i], column) {
			return i18n.Refuse(i18n.Invalid, "list.column_twice", "column", column+1)
		}
	}
	switch {
	case l.Class < 0 || l.Class > width:
		return noColumn
	case l.First < 0 || l.First > height:
		return i18n.Refuse(i18n.Invalid, "list.no_row")
	}
	return nil
}

// workOut finds the layout of each sheet. It reports a single layout for all sheets if that reads the same pupils.
func workOut(sheets []*sheet) (list List) {
	common := sheets[0].found
	for _, s := range sheets {
		list.add(s, s.found)
		common.First = min(common.First, s.found.First)
	}
	if len(sheets) == 1 {
		list.Layout = common
	} else if same := follow(sheets, common); slices.Equal(same.Pupils, list.Pupils) {
		return same
	}
	return list
}

func follow(sheets []*sheet, layout Layout) List {
	list := List{Layout: layout}
	for _, s := range sheets {
		own := layout
		if len(sheets) > 1 {
			// The sheets' titles may differ in length, so no single first row fits them all.
			own.First = max(own.First, s.heading+1)
		}
		list.add(s, own)
	}
	return list
}

func (l *List) add(s *sheet, layout Layout) {
	l.Doubtful = l.Doubtful || s.heading < 0
	heading := s.headingCells(layout.First)
	for i, row := range s.rows {
		index := len(l.Rows)
		l.Rows = append(l.Rows, row)
		// A list made for printing repeats its heading on each page.
		isHeading := slices.Equal(row.Cells, heading)
		switch name := nameIn(row, layout.Name); {
		case isHeading && s.heading >= 0:
		case isHeading, i < layout.First, !isName(row, name), s.heading < 0 && titleLike.MatchString(name):
			l.Skipped = append(l.Skipped, index)
		case layout.Class == 0:
			l.Pupils = append(l.Pupils, Pupil{name, s.class(), index})
		default:
			l.Pupils = append(l.Pupils, Pupil{name, row.cell(layout.Class - 1), index})
		}
	}
	l.label(heading)
	for _, row := range slices.Concat(s.rows[min(layout.First, len(s.rows)):], s.rows) {
		l.label(row.Cells)
	}
}

// label names the columns that have no label yet.
func (l *List) label(cells []string) {
	for i, cell := range cells {
		if i == len(l.Columns) {
			l.Columns = append(l.Columns, "")
		}
		l.Columns[i] = cmp.Or(l.Columns[i], cell)
	}
}
