package worksheet

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Filling is what became of a worksheet.
type Filling struct {
	Filled int
	// Notes name every row that was left as it was, and all work that found no row, with the reason.
	Notes []string
	// Unsigned holds, by identifier, the grades that we wrote without a comment by which to know them again.
	Unsigned map[string]string
}

// fillMarks gives each pupil's total to the pupil's row, where that is sure. unsigned is from the last Filling.
func fillMarks(sheet *Worksheet, book grading.Gradebook, unsigned map[string]string) Filling {
	f := Filling{Unsigned: map[string]string{}}
	maps.Copy(f.Unsigned, unsigned)
	claims, placed := claimRows(sheet, book.Rows), map[*homework.Pupil]bool{}
	var absent []string
	for _, p := range sheet.Participants {
		if len(claims[p]) == 0 {
			absent = append(absent, p.Name)
			continue
		}
		work, reason := settle(claims[p])
		if reason = cmp.Or(reason, incomplete(book, work)); reason == "" {
			reason = f.fill(sheet, p, book, work)
		}
		if reason != "" {
			f.Notes = append(f.Notes, fmt.Sprintf("the row of %s was left as it was: %s", p.Name, reason))
		}
		placed[work.Pupil] = true
	}
	for _, row := range book.Rows {
		if !placed[row.Pupil] {
			f.Notes = append(f.Notes, row.User+" has no row")
		}
	}
	if len(absent) > 0 {
		f.Notes = append(f.Notes,
			"no work was found for these, whose rows were left as they were: "+strings.Join(absent, ", "))
	}
	return f
}

// settle picks a row's work, or says why it cannot.
func settle(all []claim) (work grading.Row, doubt string) {
	sure := slices.DeleteFunc(slices.Clone(all), func(c claim) bool { return c.doubt != "" })
	switch len(sure) {
	case 0:
		return all[0].work, all[0].doubt
	case 1:
		return sure[0].work, ""
	default:
		return sure[0].work, fmt.Sprintf("both %s and %s fit it", sure[0].work.User, sure[1].work.User)
	}
}

// incomplete says why a total may not be what the pupil earned.
func incomplete(book grading.Gradebook, work grading.Row) string {
	switch {
	case work.Mark == nil:
	case work.Mark.Own:
		return ""
	case work.Mark.State == marks.Excused:
		return "the pupil is excused"
	case work.Mark.Stale:
		return "a problem has a fix on which the work does not count yet"
	}
	for i, entry := range work.Entries {
		settled := work.Appeals[i] != nil && (entry == nil || entry.Judgement.Verdict.Scored())
		if settled || entry != nil && entry.Judgement.Verdict == judge.Accepted {
			continue
		}
		for _, refusal := range work.Refusals[i] {
			if entry == nil || refusal.MayHideSource() {
				return fmt.Sprintf("%s was not graded: %s", refusal.Path, i18n.English(refusal.Reason))
			}
		}
		switch {
		case entry == nil:
		case !entry.Judgement.Verdict.Scored():
			return fmt.Sprintf("%s has a %s", book.Problems[i].Name, entry.Judgement.Verdict)
		case entry.Doubt != "":
			return entry.Path + " was " + i18n.English(entry.Doubt)
		}
	}
	if len(work.Appeals) == 0 && !slices.ContainsFunc(work.Entries, func(entry *grading.Entry) bool { return entry != nil }) {
		return "no source was handed in"
	}
	return ""
}

// fill writes a pupil's grade into their row. If the row must stay as it is, it returns the reason.
func (f *Filling) fill(sheet *Worksheet, p *Participant, book grading.Gradebook, work grading.Row) string {
	grade := sheet.Maximum().Mul(share(book, work))
	comment, hasComments := sheet.Comment(p)
	earlier := signature.FindString(comment)
	old, graded := sheet.Grade(p)
	ours := f.Unsigned[p.Identifier] == old.String() || accountsFor(earlier, old, sheet.Maximum())
	switch other := otherProblem(earlier, book); {
	case sheet.Locked(p):
		return "Moodle says that its grade cannot be changed"
	case graded && !ours && old.String() == grade.String():
		return fmt.Sprintf("it already has the grade %v", grade)
	case graded && !ours:
		return fmt.Sprintf("its grade, %v, may have been given by hand; empty that cell to get %v", old, grade)
	case graded && other != "":
		return fmt.Sprintf("its grade counts %s, which no --problem gives; empty that cell to get %v", other, grade)
	}
	delete(f.Unsigned, p.Identifier)
	switch {
	case work.Mark != nil && work.Mark.Own:
		// The scores would not add up to this grade.
		comment = strings.Replace(comment, earlier, "", 1)
		f.Unsigned[p.Identifier] = grade.String()
	case hasComments && (comment == "" || earlier != ""):
		comment = strings.Replace(comment, earlier, scores(book, work), 1)
	case hasComments:
		f.Notes = append(f.Notes,
			fmt.Sprintf("%s got the grade %v, and keeps the comment typed by hand", p.Name, grade))
		fallthrough
	default:
		f.Unsigned[p.Identifier] = grade.String()
	}
	sheet.Fill(p, grade, comment)
	f.Filled++
	return ""
}

// share is the part of the maximum that a pupil earned. For a teacher's own mark, it is where that lies on its scale.
func share(book grading.Gradebook, work grading.Row) units.Points {
	if work.Mark != nil && work.Mark.Own {
		return work.Mark.UnroundedShare()
	}
	total, _ := work.Total()
	if total.IsZero() {
		return total
	}
	return total.Div(book.OutOf(work))
}

// scores writes the comment that goes beside a grade. It has no words, as the worksheet may be in any language.
// A star stands for the verdict where an appeal set the points.
func scores(book grading.Gradebook, row grading.Row) string {
	var parts []string
	for i, entry := range row.Entries {
		p := book.Problems[i]
		switch appeal := row.Appeals[i]; {
		case !row.Has(p):
		case appeal != nil:
			parts = append(parts, fmt.Sprintf("%s: %v/%v (*)", p.Name, appeal.Points, p.MaxScore))
		case entry == nil:
			parts = append(parts, fmt.Sprintf("%s: -/%v", p.Name, p.MaxScore))
		default:
			parts = append(parts,
				fmt.Sprintf("%s: %v/%v (%s)", p.Name, entry.Judgement.Score, p.MaxScore, entry.Judgement.Verdict))
		}
	}
	return strings.Join(parts, " | ")
}

const scorePattern = `([\pL\d][\pL\d_.-]*): (?:-/(\d+(?:\.\d+)?)|([\d.]+)/([\d.]+) \((?:[A-Z]{2,3}|\*)\))`

// signature finds what scores wrote, among whatever Moodle or the teacher has added.
var (
	signature = regexp.MustCompile(scorePattern + `(?: \| ` + scorePattern + `)*`)
	oneScore  = regexp.MustCompile(scorePattern)
)

// accountsFor reports whether a grade is what our comment beside it adds up to, so that no one has changed it since.
func accountsFor(comment string, grade, maximum units.Points) bool {
	var total, most, rounding units.Points
	halfHundredth := units.Ratio(1, 200)
	for _, match := range oneScore.FindAllStringSubmatch(comment, -1) {
		score, _ := units.ParsePoints(cmp.Or(match[3], "0")) // what is no number counts 0, and accounts for nothing
		outOf, _ := units.ParsePoints(match[2] + match[4])
		total, most, rounding = total.Add(score), most.Add(outOf), rounding.Add(halfHundredth)
	}
	if most.IsZero() {
		return false
	}
	exact, slack := maximum.Mul(total.Div(most)), halfHundredth.Add(maximum.Mul(rounding.Div(most)))
	return grade.Cmp(exact.Sub(slack)) >= 0 && grade.Cmp(exact.Add(slack)) <= 0
}

// otherProblem returns a problem that our earlier comment names and the gradebook lacks.
func otherProblem(comment string, book grading.Gradebook) string {
	for _, match := range oneScore.FindAllStringSubmatch(comment, -1) {
		if !slices.ContainsFunc(book.Problems, func(p *problems.Problem) bool { return p.Name == match[1] }) {
			return match[1]
		}
	}
	return ""
}
