package school

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

var firstChapter = roster.Topic{Chapter: 1}

// practising is a school whose course has the exercise p, which is open to class A, where ana is.
func practising(t *testing.T) (b *bench, ana, practice int64) {
	b = newBench(t)
	b.release(graded, "a hint")
	ana = b.add("ana", false, "A")
	check(b.setPractice(b.boss, "A", firstChapter, true))
	return b, ana, b.roster().PracticeOf(firstChapter).ID
}

func (b *bench) setPractice(teacher int64, class string, topic roster.Topic, open bool) error {
	return b.view(teacher).SetPractice(b.as(teacher), []Opening{{b.roster().ClassNamed(class), topic, open}})
}

// practise sends a program that prints a number for p, and waits for the judge.
func (b *bench) practise(pupil, practice int64, prints int) (int64, error) {
	source := judge.Source{Name: "a.c", Data: fmt.Appendf(nil, "#include <stdio.h>\nint main(void) { puts(\"%d\"); }\n", prints)}
	defer b.judgeAll()
	return b.view(pupil).Submit(b.Context(), b.roster().Practice(practice), "p", source, false)
}

func (b *bench) openHint(pupil, practice, number int64) error {
	return b.view(pupil).OpenHint(b.Context(), b.roster().Practice(practice), "p", "ro", number)
}

// wantMap compares a pupil's map with a text such as "p 50 hints:1 in:2".
func (b *bench) wantMap(pupil int64, want string) {
	b.Helper()
	var words []string
	for _, step := range must(b.view(pupil).Map(b.Context())).steps() {
		words = append(words, step.Name)
		if step.Best != nil {
			words = append(words, step.Best.Judgement.Score.String())
		}
		if step.Hints > 0 {
			words = append(words, fmt.Sprint("hints:", step.Hints))
		}
		if step.Claim.Locked() {
			words = append(words, "locked")
		} else if step.Claim.In != nil {
			words = append(words, fmt.Sprint("in:", step.Claim.In.ID))
		}
	}
	if got := strings.Join(words, " "); got != want {
		b.Errorf("the map is %q, want %q", got, want)
	}
}

func (b *bench) reads(person, submission int64) bool {
	_, err := b.view(person).Submission(b.Context(), submission)
	listed, _, errList := b.view(person).History(b.Context(), HistoryFilter{Size: 1})
	check(errList)
	if isListed := len(listed) == 1 && listed[0].ID == submission; isListed != (err == nil) {
		b.Errorf("submission %d is listed: %t, and reading it gives %v", submission, isListed, err)
	}
	return err == nil
}

func TestPracticeCountsForNoMark(t *testing.T) {
	b, ana, practice := practising(t)
	if len(b.roster().Published) != 0 {
		t.Error("opening a chapter stored its exercises")
	}
	for _, prints := range []int{2, 1, 3} {
		must(b.practise(ana, practice, prints))
	}
	b.wantMap(ana, "p 50")
	b.wantClassA("ana:")
	for _, person := range []int64{ana, b.boss} {
		if seen := must(b.view(person).Assignments(b.Context())); len(seen) != 0 {
			t.Errorf("person %d has %d assignments", person, len(seen))
		}
	}
	if _, err := b.view(ana).Fitting(b.Context(), "p"); !errors.Is(err, ErrNotFound) {
		t.Errorf("a request that names no assignment gets %v", err)
	}
	if _, err := b.roster().FindAssignment(practice, nil); err == nil {
		t.Error("a command can name the practice")
	}
	// The teacher has agreed to nothing, so a question from the gate would be an error.
	check(b.view(b.boss).Dismiss(b.as(b.boss), b.roster().Person(ana)))
}

func TestPracticeIsOnlyForTheClassWhileItIsOpen(t *testing.T) {
	b, ana, practice := practising(t)
	dan := b.add("dan", false, "B")
	sent := must(b.practise(ana, practice, 1))
	if _, err := b.practise(dan, practice, 1); !errors.Is(err, ErrNotFound) {
		t.Errorf("another class's pupil gets %v", err)
	}
	if !b.reads(ana, sent) || !b.reads(b.boss, sent) || b.reads(dan, sent) || b.reads(b.colleague, sent) {
		t.Error("the work is not for just its owner and her teacher")
	}
	if err := b.setPractice(b.colleague, "A", firstChapter, false); !errors.Is(err, ErrChoice) {
		t.Errorf("closing a colleague's class gives %v", err)
	}

	check(b.setPractice(b.boss, "A", firstChapter, false))
	b.wantMap(ana, "")
	if _, err := b.practise(ana, practice, 1); !errors.Is(err, ErrNotFound) || b.reads(ana, sent) {
		t.Errorf("a closed chapter gives %v", err)
	}
	for range 2 {
		check(b.setPractice(b.boss, "A", firstChapter, true))
	}
	b.wantMap(ana, "p 50")

	check(b.view(b.boss).Move(b.as(b.boss), b.roster().Person(ana), []string{"B"}))
	b.wantMap(ana, "")
	check(b.setPractice(b.colleague, "B", firstChapter, true))
	b.wantMap(ana, "p 50")
	if !b.reads(ana, sent) || !b.reads(b.colleague, sent) || b.reads(b.boss, sent) {
		t.Error("the work did not follow the pupil")
	}

	archived := b.roster().ClassNamed("B").ID
	must(b.EndYear(b.as(b.colleague), archived, "C"))
	b.wantMap(ana, "")
	if b.setPractice(b.colleague, b.roster().Class(archived).Name, firstChapter, true) == nil {
		t.Error("a chapter was opened to an archived class")
	}
	check(b.setPractice(b.colleague, "C", firstChapter, true))
	b.wantMap(ana, "p 50")
}

func TestAnAssignmentClaimsItsProblemsFromPractice(t *testing.T) {
	for _, c := range []struct {
		name   string
		change func(*bench, *Settings)
		// during and after are the map before the due time, and two days later.
		during, after string
		strict        bool
	}{
		{"homework", func(*bench, *Settings) {}, "p 25 in:2", "p 25", false},
		{"only the score", func(_ *bench, s *Settings) { s.Feedback = ScoreOnly }, "p 25 in:2", "p 25", false},
		{"contest", func(_ *bench, s *Settings) { s.Scoreboard = true }, "p 25 in:2", "p 25", true},
		{"withheld", func(_ *bench, s *Settings) { s.Feedback = ExamplesOnly }, "p 25 in:2", "p 25 in:2", true},
		{"to come", func(b *bench, s *Settings) { s.StartsAt = b.in(time.Hour) }, "p 25 locked", "p 25", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			b, ana, practice := practising(t)
			dan := b.add("dan", false, "B")
			check(b.setPractice(b.colleague, "B", firstChapter, true))
			earlier := must(b.practise(ana, practice, 2))
			id := b.assignExercise("p", "A")
			check(b.edit(b.agreeing(), id, func(s *Settings) { c.change(b, s) }))

			b.wantMap(ana, c.during)
			if _, err := b.practise(ana, practice, 1); !errors.Is(err, ErrClaimed) {
				t.Errorf("practice gives %v", err)
			}
			if b.reads(ana, earlier) == c.strict {
				t.Errorf("her earlier work can be read: %t", c.strict)
			}
			if hints := must(b.view(ana).Hints(b.Context(), b.roster().Assignment(id), b.problemIn(id), "ro")); (hints.Total == 0) != c.strict {
				t.Errorf("the assignment has %d hints", hints.Total)
			}
			must(b.practise(dan, practice, 1))
			b.wait(2 * day)
			b.wantMap(ana, c.after)
		})
	}
}

func TestHomeworkShowsOnTheMapUnlessItsScoresAreWithheld(t *testing.T) {
	b, ana, _ := practising(t)
	id := b.assignExercise("p", "A")
	check(b.edit(b.agreeing(), id, func(s *Settings) { s.Feedback = ExamplesOnly }))
	b.submit(ana, id, 1)
	b.wait(2 * day)
	b.wantMap(ana, "p in:2")
	check(b.edit(b.agreeing(), id, func(s *Settings) { s.Feedback = ScoreOnly }))
	b.wantMap(ana, "p 50")
}

func TestPracticeFollowsACorrection(t *testing.T) {
	b, ana, practice := practising(t)
	first := must(b.practise(ana, practice, 1))
	b.release(ones, "a hint")
	b.wantMap(ana, "p 50")
	check(b.view(b.boss).RejudgeOne(b.as(b.boss), first, false))
	b.judgeAll()
	b.wantMap(ana, "p 100")
	if own := must(b.view(ana).Map(b.Context())); !own.Topics[0].Done() || own.Next() != nil {
		t.Errorf("something is left to do: %+v", own)
	}
}

func TestHintsAndWorkFollowAMergeAndGoWithAnErase(t *testing.T) {
	b, ana, practice := practising(t)
	twin := b.add("ana maria", false, "A")
	must(b.practise(twin, practice, 1))
	for range 2 {
		check(b.openHint(twin, practice, 1))
	}
	if err := b.openHint(twin, practice, 2); !errors.Is(err, ErrNotFound) {
		t.Errorf("a hint after the last gives %v", err)
	}
	b.wantMap(ana, "p")
	check(b.view(b.boss).Merge(b.as(b.boss), b.roster().Person(twin), ana))
	b.wantMap(ana, "p 50 hints:1")

	backup := filepath.Join(t.TempDir(), "backup.db")
	check(b.Store.Backup(b.Context(), backup))
	check(b.view(b.boss).Erase(b.as(b.boss), b.roster().Person(ana), "ana"))
	for _, person := range []int64{ana, twin} {
		if left := must(b.Store.HintsOf(b.Context(), person)); len(left) != 0 {
			t.Errorf("person %d has left %v", person, left)
		}
	}
	check(b.Store.Close())
	b.start(backup)
	b.wantMap(ana, "p 50 hints:1")
}

func TestATagOffersWhatIsPublishedNow(t *testing.T) {
	b, ana, chapter := practising(t)
	must(b.practise(ana, chapter, 1))
	check(b.setPractice(b.boss, "A", firstChapter, false))
	tag := roster.Topic{Tag: "club"}
	if err := b.setPractice(b.boss, "A", tag, true); !errors.Is(err, ErrChoice) {
		t.Errorf("a tag that no problem has gives %v", err)
	}
	publish := func(name string) {
		p := ones.load(name)
		p.Tags = []string{"club"}
		must(b.AddProblem(b.Context(), name, p, true))
	}
	publish("q")
	check(b.setPractice(b.boss, "A", tag, true))
	draft := ones.load("draft")
	draft.Tags = []string{"club"}
	must(b.Bank.Save(b.Context(), "draft", draft, false))
	b.publish("untagged", ones)
	publish("p")
	// The exercise p is only a namesake.
	b.wantMap(ana, "p q")

	must(b.practise(ana, b.roster().PracticeOf(tag).ID, 1))
	own := must(b.view(ana).Map(b.Context()))
	after := own.After(store.Submission{AssignmentID: own.Topics[0].Practice.ID, Problem: "q"})
	if next := own.Next(); next == nil || next.Name != "q" || after != nil {
		t.Errorf("next is %+v, and after that %+v", next, after)
	}
	if b.Bank.Remove(b.Context(), must(b.Bank.Named(b.Context(), "p"))) == nil {
		t.Error("a problem was removed with its submissions")
	}
	check(b.Bank.Remove(b.Context(), must(b.Bank.Named(b.Context(), "q"))))
	b.wantMap(ana, "p 100")
}
