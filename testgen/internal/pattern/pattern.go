// Package pattern owns the regular expressions of descriptions: it reads one,
// matches a text against it and writes a text of a wanted length. Package regexp
// cannot write, and refuses counts above 1,000, so it only reads single letters here.
package pattern

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"arbitru/judge/message"
)

// Unbounded is the longest length of a pattern with * or +.
const Unbounded = 1 << 40

const longestSource = 1000

// Pattern matches whole texts of printable ASCII. It never changes.
type Pattern struct {
	root *node
	// Letters holds, in order, every letter that a match can have.
	Letters string
	// Shortest and Longest are the lengths of its extreme matches.
	Shortest, Longest int64
	// Spaces is how many every match has, or -1 if that varies.
	Spaces int64
}

type kind int

const (
	letter kind = iota
	sequence
	choice
	repetition
)

type node struct {
	kind     kind
	letters  string
	allows   [256]bool
	parts    []*node
	from, to int64 // a repetition's counts

	shortest, longest, spaces int64
}

var (
	letterSyntax = regexp.MustCompile(`^(?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\.|[^\[\\])`)
	countSyntax  = regexp.MustCompile(`^(?:[?*+]|\{(\d{1,9})(,?)(\d{0,9})\})`)
)

// Parse reads what stands between the slashes.
func Parse(source string) (*Pattern, error) {
	if len(source) > longestSource {
		return nil, message.NewError("pattern.too_long", "count", longestSource)
	}
	if strings.ContainsFunc(source, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, message.NewError("pattern.not_ascii")
	}
	p := parser{rest: source}
	root := p.choice()
	if p.rest != "" {
		p.fail("pattern.stray_bracket")
	} else if root.longest == 0 {
		p.fail("pattern.no_letters")
	}
	return &Pattern{root, lettersOf(p.used), root.shortest, root.longest, root.spaces}, p.err
}

// A parser's first error sticks, and ends the text.
type parser struct {
	rest string
	used [256]bool
	err  error
}

func (p *parser) fail(code string, pairs ...any) {
	p.rest = ""
	if p.err == nil {
		p.err = message.NewError(code, pairs...)
	}
}

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) choice() *node {
	first := p.sequence()
	if !strings.HasPrefix(p.rest, "|") {
		return first
	}
	n := &node{kind: choice, parts: []*node{first}}
	n.shortest = first.shortest
	n.longest = first.longest
	n.spaces = first.spaces
	for p.accept("|") {
		part := p.sequence()
		n.parts = append(n.parts, part)
		n.shortest, n.longest = min(n.shortest, part.shortest), max(n.longest, part.longest)
		if part.spaces != n.spaces {
			n.spaces = -1
		}
	}
	return n
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
		part := p.counted(p.atom())
		n.parts = append(n.parts, part)
		n.shortest, n.longest = min(n.shortest+part.shortest, Unbounded), min(n.longest+part.longest, Unbounded)
		if n.spaces < 0 || part.spaces < 0 {
			n.spaces = -1
		} else {
			n.spaces += part.spaces
		}
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

func (p *parser) atom() *node {
	if p.accept("(?:") || p.accept("(") {
		group := p.choice()
		if !p.accept(")") {
			p.fail("pattern.open_bracket")
		}
		return group
	}
	n := &node{kind: letter, shortest: 1, longest: 1}
	written := letterSyntax.FindString(p.rest)
	one, err := regexp.Compile("^" + written + "$")
	switch first := p.rest[0]; {
	case first == '^' || first == '$':
		p.fail("pattern.anchor", "sign", string(rune(first)))
	case strings.IndexByte("?*+{", first) >= 0:
		p.fail("pattern.repeats_nothing", "sign", string(rune(first)))
	case written == "" || err != nil:
		p.fail("pattern.not_a_letter", "written", fmt.Sprintf("%.20q", p.rest))
	default:
		p.rest = p.rest[len(written):]
		for c := ' '; c <= '~'; c++ {
			n.allows[c] = one.MatchString(string(c))
			p.used[c] = p.used[c] || n.allows[c]
		}
	}
	switch n.letters = lettersOf(n.allows); {
	case n.letters == "":
		p.fail("pattern.unprintable", "written", written)
	case n.letters == " ":
		n.spaces = 1
	case n.allows[' ']:
		n.spaces = -1
	}
	return n
}

func lettersOf(allowed [256]bool) string {
	var letters []byte
	for c, is := range allowed {
		if is {
			letters = append(letters, byte(c))
		}
	}
	return string(letters)
}

// counted wraps body in the count that follows it, if one does.
func (p *parser) counted(body *node) *node {
	count := countSyntax.FindStringSubmatch(p.rest)
	if count == nil {
		return body
	}
	p.rest = p.rest[len(count[0]):]
	n := &node{kind: repetition, parts: []*node{body}, to: Unbounded, spaces: -1}
	n.from, _ = strconv.ParseInt(count[1], 10, 64) // 0 after a sign
	switch {
	case count[0] == "?":
		n.to = 1
	case count[0] == "+":
		n.from = 1
	case count[3] != "":
		n.to, _ = strconv.ParseInt(count[3], 10, 64)
	case count[1] != "" && count[2] == "":
		n.to = n.from
	}
	if n.from > n.to {
		p.fail("pattern.empty_count", "written", count[0])
	}
	if body.shortest == 0 {
		n.from = 0 // the same texts match, with no empty rounds
	}
	n.shortest, n.longest = times(n.from, body.shortest), times(n.to, body.longest)
	if body.spaces == 0 || body.spaces > 0 && n.from == n.to {
		n.spaces = times(n.from, body.spaces)
	}
	return n
}

func times(count, length int64) int64 {
	if length > 0 && count > Unbounded/length {
		return Unbounded
	}
	return count * length
}
