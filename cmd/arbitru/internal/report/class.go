package report

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
)

// Title names an assignment. A contest may have no title, and is then known by its day.
func Title(language string, a *roster.Assignment) string {
	untitled := i18n.In(language).Say("report.contest")
	if day := cmp.Or(a.StartsAt, a.DueAt); !day.IsZero() {
		untitled += " " + day.Format(i18n.In(language).Say("date.layout"))
	}
	return cmp.Or(a.Title, untitled)
}

// MarkText gives a mark as a spreadsheet reads a number, or says why there is none.
func MarkText(language string, mark marks.Mark) string {
	if mark.Marked() {
		return mark.Value.String()
	}
	return i18n.In(language).Say("state." + mark.Word())
}

// ClassTable gives a class's marks under their heading: the pupil, each assignment, the mean.
// Where there is no mark, the cell says why.
func ClassTable(language string, r *roster.Roster, class marks.ClassMarks) [][]string {
	words := i18n.In(language)
	heading := []string{words.Say("report.sheet.user")}
	for _, sheet := range class.Sheets {
		title := Title(language, sheet.Assignment)
		if class.Class != nil && class.Class.LeavesOut(sheet.Assignment) {
			title += " (" + words.Say("page.means.left_out") + ")"
		}
		heading = append(heading, title)
	}
	table := [][]string{append(heading, words.Say("report.mean"))}
	for _, row := range class.Rows {
		cells := make([]string, len(row.Marks)+2)
		cells[0] = r.Label(row.Person)
		for i, mark := range row.Marks {
			if mark != nil {
				cells[i+1] = MarkText(language, *mark)
			}
		}
		if progress := class.Progress(row); progress.Counted > 0 {
			cells[len(cells)-1] = progress.Mean.String()
		}
		table = append(table, cells)
	}
	return withRefusals(language, withFixesWaiting(language, table, class.Rows), class.Rows)
}

// withFixesWaiting adds a last column that names the stale marks, if there are any. The marks stay numbers.
func withFixesWaiting(language string, table [][]string, rows []marks.PupilRow) [][]string {
	column := make([]string, len(rows))
	for i, row := range rows {
		var titles []string
		for _, mark := range row.Marks {
			if mark != nil && mark.Stale {
				titles = append(titles, Title(language, mark.Assignment))
			}
		}
		column[i] = strings.Join(titles, "; ")
	}
	return withColumn(table, i18n.In(language).Say("page.moves.fix_waits"), column)
}

// withRefusals adds a last column that says why work was refused, if all of a pupil's in an assignment was.
func withRefusals(language string, table [][]string, rows []marks.PupilRow) [][]string {
	words := i18n.In(language)
	column := make([]string, len(rows))
	for i, row := range rows {
		var reasons []string
		for _, mark := range row.Marks {
			if mark == nil || !mark.AllRefused() {
				continue
			}
			for _, file := range mark.Refused {
				what := Title(language, mark.Assignment) + ", " + file.Name
				reasons = append(reasons, what+": "+words.Sentence(file.Reason()))
			}
		}
		column[i] = strings.Join(reasons, "; ")
	}
	return withColumn(table, words.Say("report.why_refused"), column)
}

// withColumn adds a column unless it is empty.
func withColumn(table [][]string, heading string, column []string) [][]string {
	if cmp.Or(column...) == "" {
		return table
	}
	for i, cell := range slices.Insert(column, 0, heading) {
		table[i] = append(table[i], cell)
	}
	return table
}

// Mover says whose change moved a mark.
func Mover(r *roster.Roster, move store.Move) message.Text {
	if teacher := r.Person(move.TeacherID.Int64); teacher != nil {
		return i18n.Text("move.by_teacher", "name", teacher.Name)
	}
	return i18n.Text("move.by_terminal")
}

// ClassWriter returns the function that writes a class's marks in the format of a file's extension, or nil for an
// unknown extension.
func ClassWriter(name, language string, table [][]string) func(io.Writer) error {
	return map[string]func(io.Writer) error{
		".csv":  func(w io.Writer) error { return writeCSV(w, table) },
		".xlsx": func(w io.Writer) error { return writeXLSX(w, i18n.In(language).Say("report.marks"), table, 0) },
	}[strings.ToLower(path.Ext(name))]
}
