package worksheet

import (
	"encoding/csv"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/units"
)

func scored(p homework.Pupil, score int64) grading.Row {
	entry := &grading.Entry{}
	entry.Judgement = judge.Judgement{Verdict: judge.Partial, Score: units.Ratio(score, 1)}
	p.User = p.Name
	return grading.Row{User: p.User, Pupil: &p, Entries: []*grading.Entry{entry}, Refusals: make([][]homework.Refusal, 1)}
}

func fromMoodle(name, id string, score int64) grading.Row {
	return scored(homework.Pupil{Name: name, ID: id, Moodle: true}, score)
}

func fill(t *testing.T, text string, unsigned map[string]string, rows ...grading.Row) ([][]string, Filling) {
	t.Helper()
	sheet, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	book := grading.Gradebook{Problems: []*problems.Problem{{Name: "sum", MaxScore: units.Ratio(100, 1)}}, Rows: rows}
	filling := fillMarks(sheet, book, unsigned)
	data, _ := sheet.Bytes()
	cells, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return cells[1:], filling
}

func TestWorkGoesOnlyToItsOwnRow(t *testing.T) {
	type rows = []grading.Row
	for name, c := range map[string]struct {
		header, people string
		work           rows
		grades, note   string
	}{
		"another name": {"Name,Status", "Dan Rus,-|Eva Dima,-", rows{fromMoodle("Ana Pop", "1", 50)},
			"|", "number 1 is Ana Pop"},
		"another number": {"Name,Status", "Dan Rus,-|Ana Pop,-", rows{fromMoodle("Ana Pop", "9", 50)},
			"|", "another number"},
		"another spelling": {"Name,Status", "Ștefan O'Pop,-|Ana Maria Pop,-",
			rows{fromMoodle("OPop Stefan", "1", 50), fromMoodle("Ana Pop", "2", 60)}, "5.00|6.00", ""},
		"namesakes in the worksheet": {"Name,Status", "Ana Pop,-|Ana Pop,-",
			rows{scored(homework.Pupil{Name: "Ana Pop"}, 50)},
			"|", "several rows"},
		"namesakes in the download": {"Name,Status", "Ana Pop,-",
			rows{scored(homework.Pupil{Name: "Ana Pop"}, 50), scored(homework.Pupil{Name: "Pop Ana"}, 60)}, "", "both"},
		"another class": {"Name,Status", "Ana,-|Eva,-", rows{
			scored(homework.Pupil{Name: "Ana (5A)", Class: "5A"}, 50),
			scored(homework.Pupil{Name: "Dan (5A)", Class: "5A"}, 50),
			scored(homework.Pupil{Name: "Eva (5B)", Class: "5B"}, 60),
		}, "|6.00", "may be a namesake"},
		"a Canvas number": {"Name,Status", "Dan Rus,-", rows{scored(homework.Pupil{Name: "popana", ID: "1"}, 50)},
			"", "popana has no row"},
		"teams": {"Nume,Stare,Grup,Evaluator", "Dan,-,B & C,X|Ana,-,A_1,X|Eva,-,A_1,X|Ion,-,Grup implicit,X|Zoe,-,D,X",
			rows{fromMoodle("A 1", "1", 100), fromMoodle("B amp; C", "2", 0), fromMoodle("Grup implicit", "", 50)},
			"0.00|10.00|10.00|5.00|", "left as they were: Zoe"},
		"a team named for a member": {"Nimi,Tila,Ryhmä", "Ana Pop,-,Dan Rus|Dan Rus,-,Dan Rus|Eva,-,Eva",
			rows{fromMoodle("Dan Rus", "3", 50)}, "5.00|5.00|", "Eva"},
		"teams alike": {"Name,Status,Group", "Ana,-,A/B|Dan,-,AB", rows{fromMoodle("AB", "1", 50)},
			"|", "several groups"},
		"blind": {"Status", "Submitted|Submitted", rows{fromMoodle("Teilnehmerin", "2", 50)},
			"|5.00", "left as they were: Teilnehmer/in1"},
		"blind teams": {"Status,Group", "-,B|-,A", rows{fromMoodle("A", "1", 50)}, "|5.00", "Teilnehmer/in1"},
		"teams, and a blind worksheet without them": {"Status", "Submitted", rows{fromMoodle("A", "1", 50)},
			"", "number 1 is A"},
	} {
		text := "Id," + c.header + ",Grade,Maximum,Can change,Modified\n"
		for i, person := range strings.Split(c.people, "|") {
			text += "Teilnehmer/in" + string(rune('1'+i)) + "," + person + ",,10.00,Yes,-\n"
		}
		cells, filling := fill(t, text, nil, c.work...)
		var grades []string
		for _, row := range cells {
			grades = append(grades, row[len(row)-4])
		}
		notes := strings.Join(filling.Notes, "\n")
		if strings.Join(grades, "|") != c.grades || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: grades %q, notes %q", name, grades, notes)
		}
	}
}

const oneRow = "Identifier,Full name,Status,Grade,Maximum,Can change,Modified,Feedback\nParticipant 1,Ana,Submitted,"

func TestOnlyOurOwnGradesAreReplaced(t *testing.T) {
	for _, c := range []struct{ before, after, note string }{
		{"4.00,10,Yes,-,sum: 40/100 (PA)", "5.00,10,Yes,-,sum: 50/100 (PA)", ""},
		{"6.67,10,Yes,-,<p>sum: 66.67/100 (PA) bravo</p>", "5.00,10,Yes,-,<p>sum: 50/100 (PA) bravo</p>", ""},
		{",10,Yes,-,see me", "5.00,10,Yes,-,see me", "keeps the comment"},
		{"9.00,10,Yes,-,", "", "by hand"},
		{"0,10,Yes,-,copied", "", "by hand"},
		{"4.50,10,Yes,-,sum: 40/100 (PA)", "", "by hand"},
		{"5,10,Yes,-,", "", "already has"},
		{"4.00,10,Yes,-,max: 40/100 (PA)", "", "counts max"},
		{",10,Nu,-,", "", "cannot be changed"},
	} {
		if c.after == "" {
			c.after = c.before
		}
		cells, filling := fill(t, oneRow+c.before+"\n", nil, fromMoodle("Ana", "1", 50))
		got, notes := strings.Join(cells[0][3:], ","), strings.Join(filling.Notes, "\n")
		if got != c.after || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: got %s, notes %q", c.before, got, notes)
		}
	}
}

func TestAGradeBesideAHandsCommentCanBeRegraded(t *testing.T) {
	_, first := fill(t, oneRow+",10,Yes,-,see me\n", nil, fromMoodle("Ana", "1", 50))
	for before, want := range map[string]string{"5.00": "7.00", "6.00": "6.00"} {
		cells, _ := fill(t, oneRow+before+",10,Yes,-,see me\n", first.Unsigned, fromMoodle("Ana", "1", 70))
		if cells[0][3] != want {
			t.Errorf("%s became %s", before, cells[0][3])
		}
	}
}

func TestAnAssignmentsOwnResultGoesIntoTheRow(t *testing.T) {
	points := func(n int64) units.Points { return units.Ratio(n, 1) }
	scale := marks.Scale{Lowest: points(1), Highest: points(10)}
	const before = "4.00,10,Yes,-,sum: 40/100 (PA)"
	for _, c := range []struct {
		mark        marks.Mark
		after, note string
	}{
		{marks.Mark{State: marks.Marked, MaxPoints: points(200)}, "2.50,10,Yes,-,sum: 50/100 (PA)", ""},
		{marks.Mark{State: marks.Marked, Own: true, Value: points(7), Unrounded: points(7), Scale: scale}, "6.67,10,Yes,-,", ""},
		{marks.Mark{State: marks.Excused}, before, "excused"},
		{marks.Mark{State: marks.Marked, Stale: true}, before, "has a fix"},
	} {
		row := fromMoodle("Ana", "1", 50)
		row.Mark = &c.mark
		cells, filling := fill(t, oneRow+before+"\n", nil, row)
		got, notes := strings.Join(cells[0][3:], ","), strings.Join(filling.Notes, "\n")
		if got != c.after || !strings.Contains(notes, c.note) {
			t.Errorf("got %s, want %s; notes %q", got, c.after, notes)
		}
	}
}
