package school

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/judging"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/course"
)

var (
	local         *judge.Local
	emptyDatabase []byte
)

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "arbitru-school-"))
	defer os.RemoveAll(dir)
	local = must(judge.Open(judge.Config{Cache: dir + "/cache"}))
	defer local.Close()
	check(must(store.Open(context.Background(), dir+"/empty.db")).Close())
	emptyDatabase = must(os.ReadFile(dir + "/empty.db"))
	m.Run()
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// remembering is the real judge, asked only once about each source on each version of a problem.
type remembering struct{ made sync.Map }

var engine remembering

func (r *remembering) Jobs() int { return 1 }

func (r *remembering) Judge(ctx context.Context, job judge.Job) (judge.Judgement, error) {
	key := job.Problem.Digest + string(job.Source.Data)
	if made, found := r.made.Load(key); found {
		return made.(judge.Judgement), nil
	}
	made, err := local.Judge(ctx, job)
	if err == nil {
		r.made.Store(key, made)
	}
	return made, err
}

// answers is a problem whose four tests have these answers, and share 100 points.
type answers [4]int

// A new problem gives 100 points for printing 1, 0 for anything else. The graded one gives 50, 25 and 25 for 1, 2 and 3.
var ones, graded = answers{1, 1, 1, 1}, answers{1, 1, 2, 3}

func (a answers) load(name string) *problems.Problem {
	files := fstest.MapFS{"problem.toml": {Data: fmt.Appendf(nil,
		"name = %q\n[limits]\ntime = '5s'\nmemory = '64MB'\n[[tests]]\nfiles = 'tests/*.in'\n", name)}}
	for i, answer := range a {
		files[fmt.Sprintf("tests/%d.in", i+1)] = &fstest.MapFile{Data: fmt.Appendln(nil, i)}
		files[fmt.Sprintf("tests/%d.ok", i+1)] = &fstest.MapFile{Data: fmt.Appendln(nil, answer)}
	}
	return must(problems.Load(files))
}

// A bench is a school with its own clock, which judges only when it is told to.
// Its teachers are boss, the first, with class A, and colleague, with class B.
type bench struct {
	*testing.T
	*School
	now             time.Time
	boss, colleague int64
	// course is nil for the one in the binary.
	course *course.Course
}

var sharedPassword = sync.OnceValue(func() people.Password { return must(people.Draw(context.Background(), 1))[0] })

func newBench(t *testing.T) *bench {
	path := filepath.Join(t.TempDir(), "school.db")
	check(os.WriteFile(path, emptyDatabase, 0o600))
	return newBenchAt(t, path)
}

func newBenchAt(t *testing.T, path string) *bench {
	b := &bench{T: t, now: time.Date(2027, 1, 11, 8, 0, 0, 0, time.Local)}
	b.start(path)
	t.Cleanup(func() { b.Store.Close() })
	b.boss, b.colleague = b.add("boss", true, "A"), b.add("colleague", true, "B")
	return b
}

func (b *bench) start(path string) {
	db := must(store.Open(b.Context(), path))
	records := RecordsIn(db)
	records.Bank.OtherCourse = b.course
	records.Now = func() time.Time { return b.now }
	b.School = must(records.open(b.Context(), judging.Judge{Engine: &engine, Local: local, Store: db}, nil, b.Errorf))
}

// restart forgets all that is not in the database.
func (b *bench) restart() {
	check(b.Store.Close())
	b.start(b.Store.Path())
}

// judgeSome judges at most that many of the queued submissions.
func (b *bench) judgeSome(most int) {
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	if b.Load().Waiting == 0 || most == 0 {
		return
	}
	b.queue.Run(ctx, func(_ context.Context, e judging.Entry, _ func(judge.Progress)) {
		b.keepJudging(b.Context(), e, nil)
		most--
		if most == 0 || b.Load().Waiting == 0 {
			stop()
		}
	})
}

func (b *bench) judgeAll() { b.judgeSome(-1) }

func (b *bench) wait(span time.Duration) { b.now = b.now.Add(span) }

func (b *bench) in(span time.Duration) store.Time { return store.At(b.now.Add(span)) }

func (b *bench) roster() *roster.Roster { return must(b.Read(b.Context())) }

func (b *bench) view(person int64) View { return must(b.View(b.Context(), person)) }

// as is a teacher who has agreed to nothing.
func (b *bench) as(teacher int64) context.Context {
	return As(b.Context(), b.view(teacher).Actor("", ""))
}

// agreeing is someone in a terminal who says yes to everything.
func (b *bench) agreeing() context.Context {
	return As(b.Context(), Actor{Ask: func(*Moves) bool { return true }})
}

func (b *bench) add(name string, teacher bool, classes ...string) int64 {
	b.wait(time.Second)
	return must(b.Add(b.Context(), people.Newcomer{Name: name, Teacher: teacher, Classes: classes, Password: sharedPassword()}))
}

func (b *bench) publish(name string, version answers) bank.Problem {
	return must(b.AddProblem(b.Context(), name, version.load(name), true))
}

// assign gives a published problem to some classes, due in a day.
func (b *bench) assign(problem string, classes ...string) int64 {
	b.wait(time.Second)
	s := NewSettings()
	s.Title, s.DueAt = "Tema", b.in(day)
	for _, name := range classes {
		s.Classes = append(s.Classes, b.roster().ClassNamed(name))
	}
	return must(b.Assign(b.Context(), s, []bank.Problem{must(b.Bank.Named(b.Context(), problem))}, nil))
}

func anyClass(*roster.Class) bool { return true }

const day = 24 * time.Hour

func (b *bench) edit(ctx context.Context, assignment int64, change func(*Settings)) error {
	s := SettingsOf(b.roster().Assignment(assignment))
	change(&s)
	_, err := b.Save(ctx, s)
	return err
}

func (b *bench) arrange(ctx context.Context, teacher int64, next store.Arrangement) error {
	return b.view(teacher).Arrange(ctx, next, func(store.Arrangement) bool { return true })
}

// send hands in a program that prints a number.
func (b *bench) send(pupil, assignment int64, problem string, prints int) (int64, error) {
	b.wait(time.Second)
	source := judge.Source{Name: "a.c", Data: fmt.Appendf(nil, "#include <stdio.h>\nint main(void) { puts(\"%d\"); }\n", prints)}
	return b.view(pupil).Submit(b.Context(), b.roster().Assignment(assignment), problem, source, false)
}

// submit is for the problem p, and waits for the judge.
func (b *bench) submit(pupil, assignment int64, prints int) int64 {
	id := must(b.send(pupil, assignment, "p", prints))
	b.judgeAll()
	return id
}

func (b *bench) sheet(assignment int64) *marks.Sheet {
	r := b.roster()
	return must(b.Sheets.Of(b.Context(), r, r.Assignment(assignment), marks.Reading{}))
}

func (b *bench) mark(assignment, pupil int64) marks.Mark {
	return b.sheet(assignment).Mark(b.roster().Person(pupil), nil)
}

func markText(m marks.Mark) string {
	switch {
	case m.Own:
		return "own " + m.Value.String()
	case m.Marked():
		return m.Value.String()
	default:
		return m.Word()
	}
}

// gradebook gives a class's rows as "ana: 10 - missing = 5.5". A stale mark has a star.
func (b *bench) gradebook(class string) (rows []string) {
	r := b.roster()
	book := must(b.Sheets.OfClass(b.Context(), r, r.ClassNamed(class), nil))
	for _, row := range book.Rows {
		text := row.Name + ":"
		for _, m := range row.Marks {
			switch {
			case m == nil:
				text += " -"
			case m.Stale:
				text += " " + markText(*m) + "*"
			default:
				text += " " + markText(*m)
			}
		}
		if progress := book.Progress(row); progress.Counted > 0 {
			text += " = " + progress.Mean.String()
		}
		rows = append(rows, text)
	}
	return rows
}

// asked gives the moves that a change waits for a yes to, or nil.
func asked(err error) *Moves {
	moves, _ := errors.AsType[*Moves](err)
	return moves
}
