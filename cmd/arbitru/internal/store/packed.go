package store

import (
	"strconv"
	"strings"
	"time"

	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// packedTests is a judgement's tests in one string, as the query PackedTestResults gives them. The driver takes several
// times as long as SQLite does over each row and column.
//
// A test is some fields that each end in a bar, and then its texts. Those may hold any byte, so the last fields are
// their lengths.
type packedTests string

// next takes off the first test.
func (p *packedTests) next(f fractions) (t judge.TestResult) {
	t.Verdict = judge.Verdict(p.field())
	t.Score, t.MaxScore, t.Share = f.read(p.field()), f.read(p.field()), f.read(p.field())
	t.CPU, t.Wall, t.Memory = time.Duration(p.number()), time.Duration(p.number()), units.Bytes(p.number())
	t.Example = p.number() != 0
	t.Fingerprint = p.field()
	name, recipe, reason, advice := p.number(), p.number(), p.number(), p.number()
	t.Name, t.Recipe = p.text(name), p.text(recipe)
	t.Reason, t.Advice = message.Text(p.text(reason)), message.Text(p.text(advice))
	return t
}

func (p *packedTests) field() string {
	field, rest, _ := strings.Cut(string(*p), "|")
	*p = packedTests(rest)
	return field
}

func (p *packedTests) number() int64 {
	number, _ := strconv.ParseInt(p.field(), 10, 64) // SQLite wrote it
	return number
}

func (p *packedTests) text(length int64) string {
	text := (*p)[:length]
	*p = (*p)[length:]
	return string(text)
}
