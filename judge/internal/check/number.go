package check

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// A number is ±0.digits × 10^exponent. Its digits have no zero at either end, so 0 has none.
type number struct {
	negative bool
	digits   []byte
	exponent int64
	// whole is set if it was written with neither a point nor an exponent.
	whole bool
}

// parseNumber reads a decimal of any length and size.
func parseNumber(token []byte) (n number, ok bool) {
	if len(token) > 0 && (token[0] == '-' || token[0] == '+') {
		n.negative, token = token[0] == '-', token[1:]
	}
	at := bytes.IndexAny(token, "eE")
	if at >= 0 {
		exponent, err := strconv.ParseInt(string(token[at+1:]), 10, 48)
		if err != nil {
			return n, false
		}
		n.exponent, token = exponent, token[:at]
	}
	before, after, pointed := bytes.Cut(token, []byte("."))
	all := append(bytes.Clone(before), after...)
	if len(all) == 0 || bytes.ContainsFunc(all, func(r rune) bool { return r < '0' || r > '9' }) {
		return n, false
	}
	significant := bytes.TrimLeft(all, "0")
	n.digits, n.whole = bytes.TrimRight(significant, "0"), at < 0 && !pointed
	n.exponent += int64(len(significant) - len(after))
	if len(n.digits) == 0 {
		n.negative, n.exponent = false, 0
	}
	return n, true
}

// over gives the number divided by 10^power, which is infinite if that is too large.
func (n number) over(power int64) float64 {
	value, _ := strconv.ParseFloat(fmt.Sprintf("0.%.40s0e%d", n.digits, n.exponent-power), 64)
	if n.negative {
		return -value
	}
	return value
}

// near reports whether both are numbers, within an absolute or relative error.
func near(want, got []byte, tolerance float64) bool {
	expected, okWant := parseNumber(want)
	actual, okGot := parseNumber(got)
	if !okWant || !okGot {
		return false
	}
	// A whole number in the answer is a count or an index, so it must match exactly.
	if expected.whole && actual.whole {
		return expected.negative == actual.negative && expected.exponent == actual.exponent &&
			bytes.Equal(expected.digits, actual.digits)
	}
	// Numbers beyond a float64 are scaled into it, which keeps their relative error.
	power := max(0, expected.exponent-300)
	x, y := expected.over(power), actual.over(power)
	// The slack lets an error of exactly the tolerance pass, despite binary rounding.
	return math.Abs(y-x) <= tolerance*max(1, math.Abs(x))*(1+1e-9)
}
