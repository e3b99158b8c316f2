package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"arbitru/testgen/internal/draw"
)

func invent(source *draw.Source, depth int) string {
	pick := func(choices ...string) string { return choices[source.Below(uint64(len(choices)))] }
	var text string
	for range 1 + source.Below(3) {
		atom := pick("a", "b", " ", "[ab]", "[^a]", `\d`)
		if depth > 0 && source.OneIn(2) {
			atom = "(" + invent(source, depth-1) + pick("", "|", "|"+invent(source, depth-1)) + ")"
		}
		text += atom + pick("", "", "?", "*", "+", "{2}", "{0,3}", "{2,}")
	}
	return text
}

func TestPatternsAgreeWithRegexp(t *testing.T) {
	source, matcher, matched := draw.NewSource(1), Matcher{}, 0
	for range 500 {
		written := invent(source, 2)
		p, err := Parse(written)
		if err != nil {
			t.Fatalf("%s: %v", written, err)
		}
		reference := regexp.MustCompile("^(?:" + written + ")$")
		for length := range int64(12) {
			text := p.Append(nil, source, length, draw.Random)
			spaces := int64(strings.Count(string(text), " "))
			if size := int64(len(text)); !reference.Match(text) || size < p.Shortest || size > p.Longest ||
				p.Spaces >= 0 && spaces != p.Spaces {
				t.Fatalf("%s wrote %q", written, text)
			}
			if len(text) > 0 {
				text[source.Below(uint64(len(text)))] = "ab 1"[source.Below(4)]
			}
			got, err := matcher.Match(p, text)
			if got != reference.Match(text) || err != nil {
				t.Fatalf("%s on %q: %v, %v", written, text, got, err)
			} else if got {
				matched++
			}
		}
	}
	if matched < 1000 || matched > 5000 {
		t.Errorf("%d of 6000 texts matched, so one answer was hardly tried", matched)
	}
}

func TestParseRefuses(t *testing.T) {
	for written, reason := range map[string]string{
		"": "no letters", "(a": "not closed", "a)": "closes nothing", "^a": "whole item", "+1": "repeats nothing",
		"a{,3}": "repeats nothing", "[z-a]": "not a letter", `\n`: "no printable", "ș": "ASCII", `\1`: "not a letter",
	} {
		if _, err := Parse(written); !strings.Contains(fmt.Sprint(err), reason) {
			t.Errorf("%q: got %v, want %q", written, err, reason)
		}
	}
}

func TestAnAmbiguousPatternGivesUp(t *testing.T) {
	p, _ := Parse("(a*b|a)*")
	if _, err := new(Matcher).Match(p, []byte(strings.Repeat("a", 20_000))); !errors.Is(err, ErrTooSlow) {
		t.Errorf("got %v", err)
	}
}
