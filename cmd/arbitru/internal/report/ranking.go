package report

import (
	"cmp"
	"io"
	"path"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// The columns of a ranking that come before its problems.
const (
	placeColumn = iota
	nameColumn
	classColumn
)

// RankingTable gives a ranking's cells under their heading: the place, the pupil, the class, each problem, the total.
// With rows, the most that a pupil could earn and their row follow.
// Where points are not known yet, the cell says why, and the pupil has no place.
func RankingTable(language string, ranking marks.Ranking) [][]string {
	words := i18n.In(language)
	heading := []string{
		placeColumn: words.Say("ranking.place"), nameColumn: words.Say("report.sheet.user"),
		classColumn: words.Say("ranking.class"),
	}
	for _, problem := range ranking.Problems {
		heading = append(heading, bank.TitleOf(problem, language))
	}
	heading = append(heading, words.Say("report.sheet.total"))
	if ranking.HasRows() {
		heading = append(heading, words.Say("exam.sheet.out_of"), words.Say("exam.sheet.row"))
	}
	table := [][]string{heading}
	pointsOr := func(waits string, points units.Points) string {
		if waits != "" {
			return words.Say("state." + waits)
		}
		return points.String()
	}
	for _, row := range ranking.Rows {
		cells := []string{nameColumn: row.Name, classColumn: roster.ClassList(row.Classes)}
		if row.Place != 0 {
			cells[placeColumn] = strconv.Itoa(row.Place)
		}
		for _, result := range row.Results {
			if result.Scored() || result.Waits != "" {
				cells = append(cells, pointsOr(result.Waits, result.Points()))
			} else {
				cells = append(cells, "")
			}
		}
		cells = append(cells, pointsOr(row.Waits, row.Total))
		if ranking.HasRows() {
			cells = append(cells, row.OutOf.String(), strconv.Itoa(row.Row))
		}
		table = append(table, cells)
	}
	return table
}

// RankingCaveats says why a ranking may still change. It is empty for one that is final.
func RankingCaveats(ranking marks.Ranking) (caveats []message.Text) {
	if ranking.Open {
		caveats = append(caveats, i18n.Text("ranking.still_open"))
	}
	if ranking.Waiting() > 0 {
		caveats = append(caveats, i18n.Text("ranking.some_wait"))
	}
	if ranking.Stale {
		caveats = append(caveats, i18n.Text("ranking.fix_waits"))
	}
	return caveats
}

// RankingWriter returns the function that writes a ranking in the format of a file's extension, or nil for an unknown
// extension. A last column says why the ranking is provisional, if it is.
func RankingWriter(name, language string, ranking marks.Ranking) func(io.Writer) error {
	words := i18n.In(language)
	var caveats []string
	for _, caveat := range RankingCaveats(ranking) {
		caveats = append(caveats, words.Sentence(caveat))
	}
	column := make([]string, len(ranking.Rows))
	if len(column) > 0 {
		column[0] = strings.Join(caveats, "; ")
	}
	table := withColumn(RankingTable(language, ranking), words.Say("ranking.provisional"), column)
	return map[string]func(io.Writer) error{
		".csv": func(w io.Writer) error { return writeCSV(w, table) },
		".xlsx": func(w io.Writer) error {
			return writeXLSX(w, words.Say("page.ranking.title"), table, nameColumn, classColumn)
		},
	}[strings.ToLower(path.Ext(name))]
}

type placingJSON struct {
	Place   *int                     `json:"place"`
	User    string                   `json:"user"`
	Login   string                   `json:"login"`
	Classes []string                 `json:"classes"`
	Scores  map[string]*units.Points `json:"scores"`
	Total   *units.Points            `json:"total"`
	State   string                   `json:"state"`
	// These are only for an exam with rows.
	MaxPoints *units.Points `json:"max_points,omitempty"`
	Row       int           `json:"row,omitempty"`
}

// PlacingAsJSON puts a row of a ranking in its promised form.
func PlacingAsJSON(ranking marks.Ranking, row marks.Placing) any {
	scores := map[string]*units.Points{}
	for i, result := range row.Results {
		if result.Scored() || result.Waits != "" {
			scores[ranking.Problems[i].Name] = onlyIf(result.Waits == "", result.Points())
		}
	}
	placed := row.Waits == ""
	return placingJSON{
		onlyIf(placed, row.Place), row.Person.Name, row.Login, roster.ClassNames(row.Classes), scores,
		onlyIf(placed, row.Total), cmp.Or(row.Waits, "placed"), onlyIf(ranking.HasRows(), row.OutOf), row.Row,
	}
}

type appealJSON struct {
	Problem string       `json:"problem"`
	Points  units.Points `json:"points"`
	Note    string       `json:"note"`
	Counts  bool         `json:"counts"`
}

func appealsAsJSON(appeals []*marks.Appeal) []appealJSON {
	all := []appealJSON{}
	for _, a := range appeals {
		all = append(all, appealJSON{a.Problem.Name, a.Points, a.Note, !a.Overtaken})
	}
	return all
}
