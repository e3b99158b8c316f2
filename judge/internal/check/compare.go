package check

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"strconv"

	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Rules say what counts as a match. The zero value wants the same tokens, whatever the white space.
type Rules struct {
	// Lines, if set, scores each line alone, with these weights. The last weight covers the rest of the answer.
	Lines []units.Points
	// Tolerance is the absolute or relative error allowed where the answer has a real number.
	Tolerance float64
	// Kattis, if set, replaces the other rules.
	Kattis *Kattis
}

// Outcome is the result of a check.
type Outcome struct {
	// Share is the part of the test earned, from 0 to 1.
	Share units.Points
	// Reason describes the first difference. None of it is public.
	Reason message.Text
	// Overflow is set if a wrong number is the right one cut to 32 bits.
	Overflow bool
}

// Compare reads each file once, and keeps at most a token of each in memory.
// It fails only if a file cannot be read.
func Compare(output, answer io.Reader, rules Rules) (Outcome, error) {
	c := comparison{got: newScanner(output), want: newScanner(answer)}
	c.tolerance, c.kattis = rules.Tolerance, rules.Kattis
	if rules.Tolerance > 0 || rules.Kattis != nil && rules.Kattis.tolerant() {
		c.got.whole, c.want.whole = true, true
	}
	if len(rules.Lines) > 0 {
		c.byLine(rules.Lines)
	} else if c.match(acrossLines) {
		c.Share = units.Ratio(1, 1)
	}
	return c.Outcome, cmp.Or(c.got.err, c.want.err)
}

type comparison struct {
	Outcome
	got, want *scanner
	tolerance float64
	kattis    *Kattis
}

func (c *comparison) byLine(weights []units.Points) {
	var earned, total units.Points
	for i, weight := range weights {
		right := c.matchLine()
		for i == len(weights)-1 && !c.want.onlySpaceLeft() {
			// Where the answer has blank lines, so must the output.
			for c.got.line < c.want.line {
				if extra := c.got.token(withinLine); extra != nil {
					c.differ(nil, extra, 1, acrossLines)
					right = false
				}
				c.got.skipTo(c.got.line + 1)
			}
			right = c.matchLine() && right
		}
		total = total.Add(weight)
		if right {
			earned = earned.Add(weight)
		}
	}
	c.Share = earned.Div(total)
	if c.Reason == "" && !c.got.onlySpaceLeft() {
		c.Reason = message.New("check.unscored", message.Secret("line", c.got.line))
	}
}

func (c *comparison) matchLine() bool {
	line := c.want.line
	right := c.match(withinLine)
	c.got.skipTo(line + 1)
	c.want.skipTo(line + 1)
	return right
}

// match compares tokens to the end of the line or of the files.
func (c *comparison) match(r reach) bool {
	for place := 1; ; place++ {
		line := c.want.line
		if c.kattis != nil && c.kattis.spaceSensitive && !c.sameSpace() {
			return false
		}
		want, got := c.want.token(r), c.got.token(r)
		if c.want.line != line {
			place = 1
		}
		switch {
		case want == nil && got == nil:
			return true
		case !c.same(want, got):
			c.differ(want, got, place, r)
			return false
		}
		// A token longer than a chunk comes in several.
		if c.want.more {
			place--
		}
	}
}

func (c *comparison) same(want, got []byte) bool {
	if c.kattis != nil {
		return c.want.more == c.got.more && c.kattis.same(want, got)
	}
	if bytes.Equal(want, got) {
		return c.want.more == c.got.more &&
			(c.tolerance == 0 || !bytes.EqualFold(bytes.TrimLeft(got, "+-"), []byte("nan")))
	}
	return c.tolerance > 0 && near(want, got, c.tolerance)
}

func (c *comparison) differ(want, got []byte, place int, r reach) {
	c.Overflow = c.Overflow || wrapped(want, got)
	if c.Reason != "" {
		return
	}
	where := message.New("check.line", message.Secret("line", c.want.line))
	if want == nil && r == acrossLines {
		where = message.New("check.line", message.Secret("line", c.got.line))
	} else if place > 1 {
		where = message.New("check.value", message.Secret("line", c.want.line), message.Secret("place", place))
	}
	from := 0
	for from < min(len(want), len(got)) && want[from] == got[from] {
		from++
	}
	at := message.Secret("where", where)
	expected, actual := message.Secret("expected", excerpt(want, from)), message.Secret("got", excerpt(got, from))
	switch {
	case want == nil:
		c.Reason = message.New("check.extra", at, actual)
	case got == nil:
		c.Reason = message.New("check.missing", at, expected)
	case c.want.more != c.got.more && from == chunk:
		c.Reason = message.New("check.wrong_length", at)
	default:
		c.Reason = message.New("check.differs", at, expected, actual)
	}
}

// excerpt shows a token, or the part of a long one around the difference at offset.
func excerpt(token []byte, offset int) string {
	const width = 40
	start := 0
	if offset >= width {
		start = offset - width/2
	}
	end := min(len(token), start+width)
	text := string(token[start:end])
	if start > 0 {
		text = "…" + text
	}
	if end < len(token) {
		text += "…"
	}
	return text
}

// wrapped reports whether got is what 32-bit arithmetic makes of a want too large for it.
func wrapped(want, got []byte) bool {
	expected, errWant := strconv.ParseInt(string(want), 10, 64)
	actual, errGot := strconv.ParseInt(string(got), 10, 64)
	// If only the answer fits in 32 bits, it is the answer that was cut short.
	if fitsIn32Bits(expected) && !fitsIn32Bits(actual) {
		return false
	}
	return errWant == nil && errGot == nil && expected != actual && uint32(expected) == uint32(actual)
}

func fitsIn32Bits(n int64) bool { return math.MinInt32 <= n && n <= math.MaxUint32 }
