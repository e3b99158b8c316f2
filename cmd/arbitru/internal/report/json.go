package report

import (
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems/units"
)

// The field names here are promised to scripts for good.

// JudgementJSON is a result as the commands and the API give it.
type JudgementJSON struct {
	ID          int64         `json:"id"`
	User        string        `json:"user"`
	Problem     string        `json:"problem"`
	Language    string        `json:"language"`
	Verdict     judge.Verdict `json:"verdict"`
	Score       *units.Points `json:"score"`
	MaxScore    *units.Points `json:"max_score"`
	Message     string        `json:"message"`
	CompileLog  string        `json:"compile_log"`
	Tests       []testJSON    `json:"tests"`
	FileName    string        `json:"filename"`
	SubmittedAt time.Time     `json:"submitted_at"`
	Overridden  bool          `json:"limits_overridden"`
	Worker      string        `json:"worker"`
	UserID      int64         `json:"user_id"`
	Assignment  *int64        `json:"assignment"`
}

type testJSON struct {
	Name     string        `json:"name"`
	Verdict  judge.Verdict `json:"verdict"`
	Score    *units.Points `json:"score"`
	MaxScore units.Points  `json:"max_score"`
	usageJSON
	Message string `json:"message"`
}

type usageJSON struct {
	CPU    float64 `json:"cpu_ms"`
	Wall   float64 `json:"wall_ms"`
	Memory int64   `json:"memory_kib"`
}

type runJSON struct {
	Verdict judge.Verdict `json:"verdict"`
	usageJSON
	ExitCode   int    `json:"exit_code"`
	Stdout     string `json:"stdout"`
	Stderr     string `json:"stderr"`
	Message    string `json:"message"`
	CompileLog string `json:"compile_log"`
}

func usage(u judge.Usage) usageJSON {
	tenths := func(d time.Duration) float64 { return float64(d.Round(100*time.Microsecond).Microseconds()) / 1000 }
	return usageJSON{tenths(u.CPU), tenths(u.Wall), kib(u.Memory)}
}

func onlyIf[T any](known bool, value T) *T {
	if !known {
		return nil
	}
	return &value
}

// AsJSON puts a result in its promised form.
func AsJSON(r store.Result) JudgementJSON {
	j := r.Judgement
	tests := make([]testJSON, 0, len(j.Tests))
	for _, test := range j.Tests {
		tests = append(tests, testJSON{
			test.Name, test.Verdict, onlyIf(test.Verdict.Scored(), test.Score), test.MaxScore,
			usage(test.Usage), test.Reason.Clauses(),
		})
	}
	return JudgementJSON{
		r.ID, r.User, r.Problem, r.Language, j.Verdict,
		onlyIf(j.Verdict.Scored(), j.Score), onlyIf(j.Verdict != judge.Pending, j.MaxScore),
		i18n.In("en").Lines(j.Notes), j.CompileLog, tests, r.FileName, r.SubmittedAt.UTC(), r.Overridden(), j.Worker,
		r.PersonID, onlyIf(r.AssignmentID != 0, r.AssignmentID),
	}
}

// RunAsJSON puts a run in its promised form.
func RunAsJSON(run judge.Run, compileLog string) any {
	return runJSON{
		run.Verdict, usage(run.Usage), run.ExitCode, string(run.Stdout), run.Stderr, RunMessage(run), compileLog,
	}
}

// RunMessage gives in English why a run ended, and then its hints, one a line.
func RunMessage(run judge.Run) string {
	return strings.Trim(run.Reason.Clauses()+"\n"+run.Notes.Lines(), "\n")
}

type pairJSON struct {
	A          string   `json:"a"`
	B          string   `json:"b"`
	Similarity float64  `json:"similarity"`
	Identical  bool     `json:"identical"`
	TooShort   bool     `json:"too_short"`
	Reasons    []string `json:"reasons"`
}

// PairAsJSON puts two similar sources in their promised form.
func PairAsJSON(p similar.Pair) any {
	return pairJSON{p.A.User, p.B.User, p.Similarity, p.Identical, p.TooShort(), i18n.EachInEnglish(PairReasons(p))}
}

type assignmentJSON struct {
	ID         int64      `json:"id"`
	Title      string     `json:"title"`
	Classes    []string   `json:"classes"`
	Problems   []string   `json:"problems"`
	From       *time.Time `json:"from"`
	Due        *time.Time `json:"due"`
	LateUntil  *time.Time `json:"late_until"`
	SkipTests  bool       `json:"skip_tests"`
	Scoreboard bool       `json:"scoreboard"`
	Test       bool       `json:"test"`
	// Rows is given only to the commands, as a pupil must not learn of the other rows.
	Rows [][]string `json:"rows,omitempty"`
}

// AssignmentAsJSON puts an assignment in its promised form, with the problems and the due time of whoever asks.
func AssignmentAsJSON(a *roster.Assignment, shown []store.AssignmentProblem, due store.Time) any {
	return assignmentFor(a, shown, due)
}

// WholeAssignmentAsJSON is AssignmentAsJSON for the class, with the problems of each row.
func WholeAssignmentAsJSON(a *roster.Assignment) any {
	whole := assignmentFor(a, a.Shown(), a.DueAt)
	for _, row := range a.RowNumbers() {
		whole.Rows = append(whole.Rows, problemNames(a.ShownIn(row)))
	}
	return whole
}

func problemNames(entries []store.AssignmentProblem) []string {
	names := []string{}
	for _, p := range entries {
		names = append(names, p.Name)
	}
	return names
}

func assignmentFor(a *roster.Assignment, shown []store.AssignmentProblem, due store.Time) assignmentJSON {
	moment := func(t store.Time) *time.Time { return onlyIf(!t.IsZero(), t.AsGiven().UTC()) }
	return assignmentJSON{
		a.ID, a.Title, roster.ClassNames(a.Classes), problemNames(shown),
		moment(a.StartsAt), moment(due), moment(a.LateUntil), a.Skips, a.Scoreboard, a.Test, nil,
	}
}

type markJSON struct {
	User       string        `json:"user"`
	Login      string        `json:"login"`
	Assignment int64         `json:"assignment"`
	Points     *units.Points `json:"points"`
	MaxPoints  units.Points  `json:"max_points"`
	Mark       *units.Points `json:"mark"`
	State      marks.State   `json:"state"`
	Late       bool          `json:"late"`
	Note       string        `json:"note"`
	Overdue    bool          `json:"overdue"`
	FixWaiting bool          `json:"fix_waiting"`
	Moves      []moveJSON    `json:"moves"`
	Refused    []refusedJSON `json:"refused"`
	Row        int           `json:"row,omitempty"`
	Appeals    []appealJSON  `json:"appeals"`
	LeftOut    bool          `json:"left_out"`
}

type refusedJSON struct {
	File     string   `json:"file"`
	Problems []string `json:"problems"`
	Reason   string   `json:"reason"`
}

func refusedAsJSON(files []marks.RefusedFile) []refusedJSON {
	all := []refusedJSON{}
	for _, f := range files {
		all = append(all, refusedJSON{f.Name, f.Problems, i18n.English(f.Reason())})
	}
	return all
}

type moveJSON struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Reason string    `json:"reason"`
	Note   string    `json:"note"`
	From   string    `json:"from"`
	To     string    `json:"to"`
}

// MarkAsJSON puts a pupil's mark in its promised form.
func MarkAsJSON(r *roster.Roster, m marks.Mark) any {
	moves := []moveJSON{}
	for _, move := range m.Moves {
		moves = append(moves, moveJSON{
			move.MovedAt.UTC(), i18n.English(Mover(r, move)), i18n.English(move.Reason), move.Note,
			i18n.English(move.Was), i18n.English(move.Became),
		})
	}
	return markJSON{
		m.Person.Name, m.Person.Login, m.Assignment.ID,
		onlyIf(m.Marked(), m.Points), m.MaxPoints, onlyIf(m.Marked(), m.Value), m.State, m.Late, m.Note,
		m.Overdue, m.Stale, moves, refusedAsJSON(m.Refused), m.Row(), appealsAsJSON(m.Appeals), m.LeftOut,
	}
}

type personJSON struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Login   string   `json:"login"`
	Classes []string `json:"classes"`
	Teacher bool     `json:"teacher"`
	Account bool     `json:"account"`
	// Only a new account has these.
	Password string `json:"password,omitempty"`
	Token    string `json:"token,omitempty"`
}

// PersonAsJSON puts a person in their promised form.
func PersonAsJSON(p *roster.Person) any { return SlipAsJSON(p, "", "") }

// SlipAsJSON adds the secrets that have just been made.
func SlipAsJSON(p *roster.Person, password, token string) any {
	return personJSON{p.ID, p.Name, p.Login, roster.ClassNames(p.Classes), p.Teacher, p.Account, password, token}
}
