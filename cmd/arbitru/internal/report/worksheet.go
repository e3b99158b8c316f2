package report

import (
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/class"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/worksheet"
	"arbitru/problems/units"
)

// FillWorksheet gives each pupil's total to the pupil's row. Its notes name whoever was left out, and why.
func FillWorksheet(sheet *worksheet.Worksheet, book grading.Gradebook) (filled int, notes []string) {
	byID, byName := map[string][]*worksheet.Participant{}, map[string][]*worksheet.Participant{}
	for _, p := range sheet.Participants {
		byID[p.ID], byName[sortedKey(p.Name)] = append(byID[p.ID], p), append(byName[sortedKey(p.Name)], p)
	}
	seen := map[*worksheet.Participant]bool{}
	for _, row := range book.Rows {
		// Moodle numbers participants anew for each assignment, so a known id is never overruled by a name.
		found := byID[row.ID]
		if row.ID == "" {
			found = byName[sortedKey(row.Name)]
		}
		switch total, known := row.Total(); {
		case len(found) == 0 && byName[sortedKey(row.Name)] != nil:
			notes = append(notes, row.User+" has another participant number here; is this the worksheet of another assignment?")
		case len(found) == 0:
			notes = append(notes, row.User+" has no row")
		case len(found) > 1 || seen[found[0]]:
			notes = append(notes, row.User+" cannot be told from a namesake; fill in that grade by hand")
		case !known:
			seen[found[0]], notes = true, append(notes, row.User+" has a JE, so the grade was left as it was")
		default:
			if sortedKey(found[0].Name) != sortedKey(row.Name) && found[0].Name != "" {
				notes = append(notes, fmt.Sprintf("the grade of %s went to participant %s, who is named %s here; check it", row.User, row.ID, found[0].Name))
			}
			var share units.Points
			if !total.IsZero() {
				share = total.Div(book.MaxScore())
			}
			sheet.Fill(found[0], share, comment(book, row))
			seen[found[0]] = true
			filled++
		}
	}
	var absent []string
	for _, p := range sheet.Participants {
		if !seen[p] {
			absent = append(absent, p.Name)
		}
	}
	if len(absent) > 0 {
		notes = append(notes, "no work was found for these, whose rows were left as they were: "+strings.Join(absent, ", "))
	}
	return filled, notes
}

// sortedKey lets the family name come first or last.
func sortedKey(name string) string {
	return strings.Join(slices.Sorted(strings.FieldsSeq(class.Key(name))), " ")
}

// comment has no words, as the worksheet may be in any language.
func comment(book grading.Gradebook, row grading.Row) string {
	var parts []string
	for i, mark := range row.Marks {
		p := book.Problems[i]
		if mark == nil {
			parts = append(parts, fmt.Sprintf("%s: -/%v", p.Name, p.MaxScore))
		} else {
			parts = append(parts, fmt.Sprintf("%s: %v/%v (%s)", p.Name, mark.Judgement.Score, p.MaxScore, mark.Judgement.Verdict))
		}
	}
	return strings.Join(parts, " | ")
}
