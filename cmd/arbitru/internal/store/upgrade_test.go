package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbitru/judge/message"
	"arbitru/problems/plaintext"
)

// upgraded opens a copy of a release's database, after making a change to it as that release could have.
func upgraded(t *testing.T, change string, args ...any) *Store {
	t.Helper()
	data, err := os.ReadFile("testdata/schema-7.db")
	check(t, err)
	path := filepath.Join(t.TempDir(), "old.db")
	check(t, os.WriteFile(path, data, 0o600))
	db, err := sql.Open("sqlite3", path)
	check(t, err)
	_, err = db.Exec(change, args...)
	check(t, errors.Join(err, db.Close()))
	return open(t, path)
}

const addOldJudgement = `
	CREATE TEMP TABLE said AS SELECT ? AS prose, ? AS codes;
	INSERT INTO judgements (id, submission_id, judged_at, verdict, score, max_score, message, notes, compile_log,
		time_limit_ns, memory_limit_bytes, problem_digest, toolchain, confinement)
	SELECT 100, 1, 0, 'WA', '0', '100', prose, codes, '', 0, 0, '', '', '' FROM said;
	INSERT INTO test_results (judgement_id, position, name, verdict, score, max_score, cpu_ns, wall_ns, memory_bytes,
		message, reason, share, hint, advice, fingerprint)
	SELECT 100, 0, '1', 'WA', '0', '100', 0, 0, 0, prose, codes, '0', prose, codes, '' FROM said;
	INSERT INTO counterexamples SELECT 100, '1', '2', '3', iif(codes = '', prose, codes) FROM said`

func storedTexts(t *testing.T, prose string, codes message.Text) []message.Text {
	t.Helper()
	s := upgraded(t, addOldJudgement, prose, codes)
	r, err := s.Result(t.Context(), 1, Latest)
	check(t, err)
	findings, _, err := s.Findings(t.Context(), r)
	check(t, err)
	test := r.Judgement.Tests[0]
	return []message.Text{r.Judgement.Notes, test.Reason, test.Advice, findings[0].Text}
}

func TestOldProsePrintsAsItWasStoredAndIsSecret(t *testing.T) {
	for _, prose := range []string{
		"",
		"a hint\nanother\nanother",
		`expected "ș<7>", got C:\new\n {{.words}}` + "\n\tnext",
		"\nthe checker said:\n\nnothing\n",
	} {
		for i, text := range storedTexts(t, prose, "") {
			if text.Lines() != prose || text.Public() != "" {
				t.Errorf("text %d of %q prints as %q, and %q is public", i, prose, text.Lines(), text.Public())
			}
		}
	}
}

func TestEachOldHintBecomesAMessage(t *testing.T) {
	if got := storedTexts(t, "one\ntwo", "")[0]; got != message.Quote("one")+message.Quote("two") {
		t.Errorf("got %s", got)
	}
}

func TestStoredCodesOutliveTheirProse(t *testing.T) {
	codes := message.New("advice.overflow")
	for i, text := range storedTexts(t, codes.Lines(), codes) {
		if text != codes {
			t.Errorf("text %d is %s", i, text)
		}
	}
}

func TestAWorkersOldDifferencesStillShow(t *testing.T) {
	s := upgraded(t, "UPDATE workers SET differences = ?", "its speed is 0.50\nc: it has gcc 13")
	workers, err := s.Workers(t.Context())
	check(t, err)
	if got := workers[0].Differences; got != message.Quote("its speed is 0.50")+message.Quote("c: it has gcc 13") {
		t.Errorf("got %s", got)
	}
}

func TestAJudgementIsFinalAfterTheUpgrade(t *testing.T) {
	s := upgraded(t, "SELECT 1")
	if _, err := s.db.Exec("UPDATE judgements SET notes = ''"); err == nil || !strings.Contains(err.Error(), "never changed") {
		t.Errorf("got %v", err)
	}
}

func TestASourceInAnEncodingThatIsNoLongerReadStillOpens(t *testing.T) {
	for _, stored := range []string{
		"a\x00\x03\x01\n\x00",
		"\x00a\x01\x03\x00\n",
		"\xff\xfe\x00\x00a\x00\x00\x00\x03\x01\x00\x00\n\x00\x00\x00",
		"\x00\x00\xfe\xff\x00\x00\x00a\x00\x00\x01\x03\x00\x00\x00\n",
	} {
		source, err := upgraded(t, "UPDATE sources SET content = ?", []byte(stored)).Source(t.Context(), 1)
		check(t, err)
		if text, err := plaintext.Decode(source.Data); text != "aă\n" || err != nil {
			t.Errorf("%q is read as %q, %v", stored, text, err)
		}
	}
}
