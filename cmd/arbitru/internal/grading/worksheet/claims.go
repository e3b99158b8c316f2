package worksheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/names"
)

// A claim ties work to a worksheet's row. If doubt is set, the work may be someone else's.
type claim struct {
	work  grading.Row
	doubt string
}

// claims holds the work that points to each row.
type claims map[*Participant][]claim

func (c claims) add(rows []*Participant, work grading.Row, doubt string) {
	for _, p := range rows {
		c[p] = append(c[p], claim{work, doubt})
	}
}

// unsafeInFolder is what Moodle takes out of a name for its folder. It first writes & as &amp;.
var unsafeInFolder = regexp.MustCompile("&?amp;|[&<>\"`|':\\\\/]")

func teamKey(name string) string {
	spaced := strings.ReplaceAll(unsafeInFolder.ReplaceAllString(names.Spelling(name), ""), "_", " ")
	return strings.Join(strings.Fields(strings.ToLower(spaced)), " ")
}

func claimRows(sheet *Worksheet, rows []grading.Row) claims {
	byID, byName := map[string][]*Participant{}, map[string][]*Participant{}
	for _, p := range sheet.Participants {
		byID[p.ID], byName[names.Unordered(p.Name)] = append(byID[p.ID], p), append(byName[names.Unordered(p.Name)], p)
	}
	namesakes, classSize, classListed, listed := map[string]int{}, map[string]int{}, map[string]int{}, 0
	for _, row := range rows {
		namesakes[names.Unordered(row.Pupil.OwnName())]++
		classSize[row.Pupil.Class]++
		if byName[names.Unordered(row.Pupil.OwnName())] != nil {
			classListed[row.Pupil.Class]++
			listed++
		}
	}
	if c, teams := claimByTeam(sheet, rows); teams > 0 && teams >= listed {
		return c
	}
	c := claims{}
	for _, row := range rows {
		pupil := row.Pupil
		name := names.Unordered(pupil.OwnName())
		named := byName[name]
		switch {
		case pupil.Moodle && byID[pupil.ID] != nil && isSamePerson(sheet, byID[pupil.ID][0], row, namesakes[name]):
			c.add(byID[pupil.ID], row, ifSeveral(byID[pupil.ID], "the worksheet has several rows with this number"))
		case pupil.Moodle:
			// Moodle numbers participants anew for each assignment, and teams apart from them.
			const advice = "; is this the worksheet of another assignment?"
			c.add(byID[pupil.ID], row, fmt.Sprintf("in the download, number %s is %s%s", pupil.ID, pupil.Name, advice))
			c.add(named, row, "the download gives this name another number"+advice)
		case pupil.Class != "" && classListed[pupil.Class] <= classSize[pupil.Class]/2:
			c.add(named, row, fmt.Sprintf("%s may be a namesake, as most of %s is not here", row.User, pupil.Class))
		default:
			c.add(named, row, ifSeveral(named, "the worksheet has several rows with this name"))
		}
	}
	return c
}

func ifSeveral[T any](found []T, doubt string) string {
	if len(found) > 1 {
		return doubt
	}
	return ""
}

// claimByTeam goes by names alone, since a team's number is its group's, which the worksheet does not show.
func claimByTeam(sheet *Worksheet, rows []grading.Row) (c claims, matched int) {
	handedIn := map[string]bool{}
	for _, row := range rows {
		handedIn[teamKey(row.Pupil.OwnName())] = true
	}
	teams := sheet.Teams(func(name string) bool { return name != "" && handedIn[teamKey(name)] })
	spellings := map[string][]string{}
	for name := range teams {
		spellings[teamKey(name)] = append(spellings[teamKey(name)], name)
	}
	c = claims{}
	for _, row := range rows {
		names := spellings[teamKey(row.Pupil.OwnName())]
		for _, name := range names {
			c.add(teams[name], row, ifSeveral(names, "several groups have names like "+row.Pupil.Name))
		}
		matched += min(1, len(names))
	}
	return c, matched
}

// isSamePerson checks the name of a Moodle folder against the row that has its number.
func isSamePerson(sheet *Worksheet, p *Participant, row grading.Row, namesakes int) bool {
	// In blind marking every folder is named "Participant", in the language of whoever downloaded it.
	folder := strings.Join(names.Words(row.Pupil.Name), "")
	hidden := names.Unordered(strings.NewReplacer("/", "", ":", "").Replace(strings.TrimSuffix(p.Identifier, p.ID)))
	hidden = strings.ReplaceAll(hidden, " ", "")
	if folder == hidden || strings.HasPrefix(folder, "participant") || sheet.Blind() && namesakes > 1 {
		return true
	}
	// A site may add a middle name, a user name or a team's name on one side.
	return names.Within(p.Name, row.Pupil.Name)
}

// Tells says whether the worksheet shows the folders of Moodle's download to be teams' or participants'.
// Neither is set if it knows none of them.
func (w *Worksheet) Tells(pupils []*homework.Pupil) (teams, participants bool) {
	var rows []grading.Row
	for _, pupil := range pupils {
		if pupil.Moodle {
			rows = append(rows, grading.Row{Pupil: pupil})
		}
	}
	numbered := 0
	for _, row := range rows {
		if slices.ContainsFunc(w.Participants, func(p *Participant) bool {
			return p.ID == row.Pupil.ID && isSamePerson(w, p, row, 0)
		}) {
			numbered++
		}
	}
	_, named := claimByTeam(w, rows)
	return named > 0 && named >= numbered, numbered > named
}
