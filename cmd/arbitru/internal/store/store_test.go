package store

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/sync/errgroup"

	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(t.Context(), path)
	check(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func all(t *testing.T, s *Store, filter Filter) (results []Result) {
	t.Helper()
	check(t, s.Results(t.Context(), filter, func(r Result) error {
		err := s.Detail(t.Context(), &r)
		results = append(results, r)
		return err
	}))
	return results
}

var sampleSource = []byte("\xff\xfei\x00n\x00t\x00'); DROP TABLE sources; --")

var sampleCase = judge.Finding{
	Kind: judge.CaseFinding, Input: "3\n1 1 1\n", Expected: "9\n", Output: "3\n", Text: message.Quote("line 1"),
}

// samples are what the first released schema can hold. Every file in testdata was made from them.
func samples() []Result {
	submission := func(id int64, user string) Submission {
		return Submission{ID: id, User: user, Problem: "gondola", FileName: "gondola (1).cpp", Language: "cpp", SubmittedAt: time.UnixMilli(1_790_000_000_000 + id)}
	}
	limits := judge.Limits{Time: 500 * time.Millisecond, Memory: 2048 * units.KiB}
	usage := judge.Usage{CPU: 61234567, Wall: 62 * time.Millisecond, Memory: 76 * units.KiB}
	results := []Result{
		{Submission: submission(1, "Ștefan O'Pupil"), Judgement: judge.Judgement{
			Language: "cpp", Verdict: judge.Partial, Score: units.Ratio(160, 3), MaxScore: units.Ratio(100, 1), Notes: message.Quote("a hint"), CompileLog: "a warning",
			ProblemDigest: "d1", Toolchain: "g++ 12", Confinement: "seccomp, namespaces",
			Tests: []judge.TestResult{
				{Name: "1", Verdict: judge.Accepted, Score: units.Ratio(100, 3), MaxScore: units.Ratio(100, 3), Usage: usage},
				{Name: "2", Verdict: judge.Partial, Score: units.Ratio(20, 1), MaxScore: units.Ratio(200, 3), Usage: usage, Reason: message.Quote("line 1"),
					Share: units.Ratio(3, 10), Advice: message.Quote("a hint"), Fingerprint: "f2"},
			},
		}, Limits: limits},
		{Submission: submission(2, "second"), Judgement: judge.Judgement{
			Language: "cpp", Verdict: judge.JudgeError, MaxScore: units.Ratio(100, 1), Tests: []judge.TestResult{{Name: "1", Verdict: judge.JudgeError}},
		}, Limits: limits},
		{Submission: submission(3, "second"), Judgement: judge.Judgement{Language: "cpp", Verdict: judge.Pending}},
	}
	results[1].TimeOverride, results[1].MemoryOverride = time.Second, units.MiB
	return results
}

func personNamed(t *testing.T, s *Store, name string) (id int64) {
	check(t, s.Write(t.Context(), func(q *Queries) error {
		people, err := q.People(t.Context())
		if at := slices.IndexFunc(people, func(p PeopleRow) bool { return p.Name == name }); at >= 0 || err != nil {
			id = people[at].ID
			return err
		}
		id, err = q.AddPerson(t.Context(), name, name, false)
		return err
	}))
	return id
}

// sinceTheSamples is what later schemas added to a result, which has tests of its own.
var sinceTheSamples = cmp.Options{
	cmpopts.IgnoreUnexported(Result{}), cmpopts.IgnoreFields(Submission{}, "PersonID", "AssignmentID"),
}

func save(t *testing.T, s *Store, r Result) {
	r.PersonID = personNamed(t, s, r.User)
	id, err := s.Submit(t.Context(), r.Submission, sampleSource)
	check(t, err)
	if r.Judgement.Verdict != judge.Pending {
		// An earlier judgement must stay behind the current one.
		check(t, s.Record(t.Context(), id, judge.Judgement{Verdict: judge.CompileFailed}, r.Limits))
		check(t, s.Record(t.Context(), id, r.Judgement, r.Limits))
		stored, err := s.Brief(t.Context(), id, Latest)
		check(t, err)
		check(t, s.SaveFindings(t.Context(), stored, []judge.Finding{sampleCase}))
	}
}

func wantSamples(t *testing.T, s *Store) {
	t.Helper()
	if diff := cmp.Diff(samples(), all(t, s, Filter{Problem: "gondola"}), sinceTheSamples); diff != "" {
		t.Error(diff)
	}
	if source, err := s.Source(t.Context(), 3); err != nil || !bytes.Equal(source.Data, sampleSource) {
		t.Errorf("the source is %q, %v", source, err)
	}
	if history, err := s.History(t.Context(), 1); err != nil || len(history) != 1 || history[0].Verdict != judge.CompileFailed {
		t.Errorf("the history is %+v, %v", history, err)
	}
	first, err := s.Brief(t.Context(), 1, Latest)
	check(t, err)
	if got, _, err := s.Findings(t.Context(), first); err != nil || !slices.Equal(got, []judge.Finding{sampleCase}) {
		t.Errorf("the findings are %+v, %v", got, err)
	}
}

var keep = flag.String("fixture", "", "also save the sample database under this new name")

func TestRoundTrip(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "new", "folder", "a.db"))
	for _, r := range samples() {
		save(t, s, r)
	}
	wantSamples(t, s)
	if got := all(t, s, Filter{People: []int64{personNamed(t, s, "second")}, Problem: "gondola"}); len(got) != 2 {
		t.Errorf("the filter passed %d", len(got))
	}
	if _, err := s.Result(t.Context(), 4, Latest); !errors.Is(err, ErrNotFound) {
		t.Error(err)
	}
	saveLaterSamples(t, s)
	wantLaterSamples(t, s)
	if *keep != "" {
		_, err := s.db.Exec("VACUUM INTO ?", *keep)
		check(t, err)
	}
}

// The files in testdata are databases as releases left them. None is ever changed or removed.
func TestEveryReleasedSchemaOpens(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/*.db")
	if len(fixtures) == 0 {
		t.Fatal("no fixtures")
	}
	for _, fixture := range fixtures {
		data, err := os.ReadFile(fixture)
		check(t, err)
		path := filepath.Join(t.TempDir(), "old.db")
		check(t, os.WriteFile(path, data, 0o600))
		s := open(t, path)
		wantSamples(t, s)
		if filepath.Base(fixture) == "schema-1.db" {
			saveLaterSamples(t, s)
		}
		wantLaterSamples(t, s)
		save(t, s, samples()[0])
	}
}

func TestForeignDatabasesAreLeftUntouched(t *testing.T) {
	for change, want := range map[string]string{
		"PRAGMA user_version = 99": "newer arbitru",
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, 1)": "newer arbitru",
		"PRAGMA application_id = 0": "another program",
	} {
		path := filepath.Join(t.TempDir(), "a.db")
		check(t, open(t, path).Close())
		db, err := sql.Open("sqlite3", path)
		check(t, err)
		_, err = db.Exec(change + "; PRAGMA journal_mode = DELETE")
		check(t, errors.Join(err, db.Close()))
		before, _ := os.ReadFile(path)
		if _, err := Open(t.Context(), path); !errors.Is(err, ErrUnusable) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", change, err)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file changed", change)
		}
	}
}

func TestFullDiskLosesNothing(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	for _, r := range samples() {
		save(t, s, r)
	}
	s.db.SetMaxOpenConns(1)
	_, err := s.db.Exec("PRAGMA max_page_count = 1")
	check(t, err)
	if _, err = s.Submit(t.Context(), Submission{PersonID: 1}, make([]byte, 1<<20)); err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Errorf("got %v", err)
	}
	s.db.SetMaxOpenConns(0)
	wantSamples(t, s)
}

const writerVariable = "ARBITRU_TEST_WRITER"

// TestWriterProcess is the child of the two tests below. It prints a line after each commit.
func TestWriterProcess(t *testing.T) {
	var count int
	var path string
	if _, err := fmt.Sscanf(os.Getenv(writerVariable), "%d %q", &count, &path); err != nil {
		t.Skip("only run as a child")
	}
	s := open(t, path)
	for range count {
		save(t, s, samples()[0])
		fmt.Println("saved")
	}
}

func writer(t *testing.T, count int, path string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestWriterProcess$")
	child.Env = append(os.Environ(), fmt.Sprintf("%s=%d %q", writerVariable, count, path))
	return child
}

func TestProcessesShareANewDatabase(t *testing.T) {
	const writers, each = 8, 10
	path := filepath.Join(t.TempDir(), "a.db")
	var group errgroup.Group
	for range writers {
		group.Go(func() error {
			if log, err := writer(t, each, path).CombinedOutput(); err != nil {
				return fmt.Errorf("%w\n%s", err, log)
			}
			return nil
		})
	}
	check(t, group.Wait())
	if got := all(t, open(t, path), Filter{}); len(got) != writers*each {
		t.Errorf("%d submissions", len(got))
	}
}

func TestCommitsSurviveAKill(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	child := writer(t, 5000, path)
	out, err := child.StdoutPipe()
	check(t, errors.Join(err, child.Start()))
	saved := 0
	for lines := bufio.NewScanner(out); lines.Scan(); {
		saved++
		if saved == 20 {
			check(t, child.Process.Kill())
		}
	}
	_ = child.Wait()
	s := open(t, path)
	results := all(t, s, Filter{})
	if len(results) < saved || saved < 20 {
		t.Fatalf("%d commits were reported, and %d are there", saved, len(results))
	}
	for _, r := range results[:saved] {
		if diff := cmp.Diff(samples()[0].Judgement, r.Judgement, sinceTheSamples); diff != "" {
			t.Fatal(diff)
		}
	}
	// A kill cannot show what a power cut would lose; this setting is what prevents it.
	var synchronous int
	check(t, s.db.QueryRow("PRAGMA synchronous").Scan(&synchronous))
	if synchronous != 2 {
		t.Errorf("synchronous = %d, want FULL", synchronous)
	}
}

func TestATestsTextsMayHoldAnyByte(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "a.db"))
	want := samples()[0]
	want.Judgement.Tests = nil
	for _, text := range []string{"|", "", "9|ș|", "a\x00b", "\xff", "%s\n"} {
		want.Judgement.Tests = append(want.Judgement.Tests, judge.TestResult{
			Name: text, Verdict: judge.WrongAnswer, Recipe: text + "r",
			Reason: message.Text("w" + text), Advice: message.Text(text + text),
		})
	}
	save(t, s, want)
	if diff := cmp.Diff(want.Judgement.Tests, all(t, s, Filter{})[0].Judgement.Tests); diff != "" {
		t.Error(diff)
	}
}
