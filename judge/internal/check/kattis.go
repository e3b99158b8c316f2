package check

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"arbitru/judge/message"
)

// Kattis holds the flags of Kattis's default comparison.
type Kattis struct {
	caseSensitive, spaceSensitive bool
	// A tolerance is negative unless it is set.
	absolute, relative float64
}

// ParseKattis reads flags such as "float_tolerance", "1e-6".
func ParseKattis(flags []string) (*Kattis, error) {
	k := &Kattis{absolute: -1, relative: -1}
	tolerances := map[string][]*float64{
		"float_absolute_tolerance": {&k.absolute},
		"float_relative_tolerance": {&k.relative},
		"float_tolerance":          {&k.absolute, &k.relative},
	}
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case flag == "case_sensitive":
			k.caseSensitive = true
		case flag == "space_change_sensitive":
			k.spaceSensitive = true
		case tolerances[flag] != nil && i+1 < len(flags) && isFinite([]byte(flags[i+1])):
			i++
			for _, tolerance := range tolerances[flag] {
				*tolerance, _ = strconv.ParseFloat(flags[i], 64)
			}
		default:
			return nil, fmt.Errorf("the flag %q is unknown or lacks its number", flag)
		}
	}
	return k, nil
}

// SpaceSensitive reports whether every byte of white space counts.
func (k *Kattis) SpaceSensitive() bool { return k.spaceSensitive }

func (k *Kattis) tolerant() bool { return k.absolute >= 0 || k.relative >= 0 }

func isFinite(token []byte) bool {
	value, err := strconv.ParseFloat(string(token), 64)
	return err == nil && !math.IsInf(value, 0) && !math.IsNaN(value)
}

func (k *Kattis) same(want, got []byte) bool {
	if k.tolerant() && isFinite(want) {
		expected, _ := strconv.ParseFloat(string(want), 64)
		actual, _ := strconv.ParseFloat(string(got), 64)
		off := math.Abs(expected - actual)
		return isFinite(got) && (off <= k.absolute || k.relative >= 0 && off <= k.relative*math.Abs(expected))
	}
	if k.caseSensitive || len(want) != len(got) {
		return bytes.Equal(want, got)
	}
	// Only the ASCII letters have cases here.
	for i, b := range want {
		if lower := b | ' '; got[i] != b && (lower < 'a' || lower > 'z' || got[i]|' ' != lower) {
			return false
		}
	}
	return true
}

// sameSpace consumes the white space before the next tokens, if it is the same byte for byte.
func (c *comparison) sameSpace() bool {
	for {
		want, wantMore := c.want.peek()
		got, gotMore := c.got.peek()
		wantSpace, gotSpace := wantMore && isSpace(want), gotMore && isSpace(got)
		if !wantSpace && !gotSpace {
			return true
		}
		if wantSpace != gotSpace || want != got {
			c.Reason = message.New("check.spaces", message.Secret("line", c.want.line))
			return false
		}
		c.want.advance()
		c.got.advance()
	}
}
