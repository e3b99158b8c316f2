package school

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems/course"
)

// release starts the school as a release would whose course has one exercise, p, with these answers and this wording.
func (b *bench) release(version answers, wording string) {
	files := fstest.MapFS{}
	write := func(name, text string) { files["01/01-p/"+name] = &fstest.MapFile{Data: []byte(text)} }
	write("problem.toml", "name = 'p'\n[limits]\ntime = '5s'\nmemory = '64MB'\n[[tests]]\nfiles = 'tests/*.in'\n")
	write("teaching.toml", fmt.Sprintf("difficulty = 1\n[ro]\nhints = [%q]\n", wording))
	write("statement.ro.md", "# P\n"+wording)
	write("statement.en.md", "# P\n"+wording)
	for i, answer := range version {
		write(fmt.Sprintf("tests/%d.in", i+1), fmt.Sprintln(i))
		write(fmt.Sprintf("tests/%d.ok", i+1), fmt.Sprintln(answer))
	}
	b.restartWith(course.Read(files))
}

func (b *bench) restartWith(exercises *course.Course) {
	b.course = exercises
	b.restart()
}

func (b *bench) assignExercise(name, class string) int64 {
	s := NewSettings()
	s.Title, s.DueAt, s.Classes = "Tema", b.in(day), []*roster.Class{b.roster().ClassNamed(class)}
	return must(b.Assign(b.Context(), s, []bank.Problem{must(b.PublicExercise(b.Context(), name))}, nil))
}

func (b *bench) problemIn(assignment int64) bank.Problem {
	return must(b.Bank.Of(b.Context(), b.roster().Assignment(assignment).Problems[0]))
}

func (b *bench) healthOf(assignment int64) Health {
	return must(b.Health(b.Context(), b.roster().Assignment(assignment)))[0]
}

func (b *bench) wantClassA(want ...string) {
	b.Helper()
	if diff := cmp.Diff(want, b.gradebook("A")); diff != "" {
		b.Error(diff)
	}
}

func TestACorrectedExerciseWaitsForTheTeacher(t *testing.T) {
	b := newBench(t)
	b.release(graded, "old")
	ana, dan := b.add("ana", false, "A"), b.add("dan", false, "A")
	id := b.assignExercise("p", "A")
	b.submit(ana, id, 1)

	b.release(ones, "old")
	b.submit(dan, id, 1)
	b.wantClassA("ana: 5.5* = 5.5", "dan: 5.5* = 5.5")
	if !b.healthOf(id).Superseded {
		t.Error("the correction is not offered")
	}
	check(b.edit(b.as(b.boss), id, func(s *Settings) { s.Title = "Tema 1" }))
	if later := b.assignExercise("p", "B"); b.problemIn(later).Digest == b.problemIn(id).Digest {
		t.Error("the old assignment and a new one have the same version")
	}

	_, previews, err := b.view(b.boss).Rejudge(b.as(b.boss), b.roster().Assignment(id), Rejudging{})
	if err != nil || !previews {
		t.Fatal(previews, err)
	}
	b.judgeAll()
	b.wantClassA("ana: 5.5* = 5.5", "dan: 5.5* = 5.5")
	check(b.Accept(b.agreeing(), id, "p"))
	b.wantClassA("ana: 10 = 10", "dan: 10 = 10")
	if h := b.healthOf(id); h.Superseded || h.Outdated > 0 || !bank.IsExercise(h.AssignmentProblem) {
		t.Errorf("after the teacher's yes: %+v", h)
	}
}

func TestARewordedExerciseAsksForNothing(t *testing.T) {
	b := newBench(t)
	b.release(graded, "old")
	ana := b.add("ana", false, "A")
	id := b.assignExercise("p", "A")
	b.submit(ana, id, 1)

	b.release(graded, "clearer")
	b.wantClassA("ana: 5.5 = 5.5")
	if h := b.healthOf(id); h.Superseded || h.Outdated > 0 || h.Queued > 0 {
		t.Errorf("%+v", h)
	}
	if text := must(fs.ReadFile(b.problemIn(id).FS, "statement.ro.md")); !strings.Contains(string(text), "clearer") {
		t.Errorf("pupils read %q", text)
	}
	b.release(graded, "clearer")
	if versions := must(b.Store.BankVersionsOf(t.Context(), b.problemIn(id).BankID)); len(versions) != 2 {
		t.Errorf("there are %d versions", len(versions))
	}
}

func TestAnAssignmentOutlivesItsExercise(t *testing.T) {
	b := newBench(t)
	b.release(graded, "")
	ana := b.add("ana", false, "A")
	id := b.assignExercise("p", "A")
	b.restartWith(course.Read(fstest.MapFS{}))
	b.submit(ana, id, 1)
	b.wantClassA("ana: 5.5 = 5.5")
}

func TestAnExerciseAndItsNamesakeInTheBankStayApart(t *testing.T) {
	b := newBench(t)
	b.release(graded, "")
	ana := b.add("ana", false, "A")
	exercise := b.assignExercise("p", "A")
	b.publish("p", answers{2, 2, 2, 2})
	own := b.assign("p", "A")
	b.submit(ana, exercise, 1)
	b.submit(ana, own, 1)
	b.publish("p", ones)
	b.judgeAll()
	b.wantClassA("ana: 5.5 10 = 7.75")

	for _, listed := range must(b.Bank.List(t.Context())) {
		if bank.NamesExercise(listed.Name) {
			t.Errorf("the bank lists %s", listed.Name)
		}
	}
	both := must(b.Entries(t.Context(), []string{"p", "course:p"}))
	err := b.edit(b.agreeing(), own, func(s *Settings) { s.Problems = both })
	if err == nil || !strings.Contains(err.Error(), "two problems are named p") {
		t.Errorf("both in one assignment: %v", err)
	}
}

func TestExercisesGetTestsThatAreSecretToTheSchool(t *testing.T) {
	const name = "suma-doua-numere"
	here, elsewhere := newBench(t), newBenchAt(t, t.TempDir()+"/new.db")
	id := here.assignExercise(name, "A")
	secret, public := here.problemIn(id).Digest, must(here.PublicExercise(t.Context(), name)).Digest
	other := elsewhere.problemIn(elsewhere.assignExercise(name, "A")).Digest
	if secret == public || secret == other {
		t.Errorf("the tests are %s; another school's %s; the public ones %s", secret, other, public)
	}
	here.restart()
	copied := must(here.CopyOf(t.Context(), here.roster().Assignment(id)))
	for _, entry := range []store.AssignmentProblem{copied.Problems[0], must(here.Exercise(t.Context(), name)).Entry()} {
		if again := must(here.Bank.Of(t.Context(), entry)).Digest; again != secret {
			t.Errorf("the tests were %s, and are now %s", secret, again)
		}
	}
}
