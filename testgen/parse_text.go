package testgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"arbitru/testgen/internal/pattern"
)

func (p formulaParser) text(s *step, dimensions [][2]*formula) {
	s.kind = textStep
	s.lo = fixed(1)
	s.hi = s.lo
	if len(dimensions) > 0 {
		last := dimensions[len(dimensions)-1]
		s.lo, s.hi = last[0], last[1]
	}
	if len(dimensions) == 2 {
		s.rows = p.exact(s, dimensions[0])
	}
	if isPattern(p.peek()) {
		p.pattern(s, len(dimensions) > 0)
		return
	}
	s.alphabet = p.alphabet()
	if p.accept("once") {
		p.onceLetters(s)
	}
	if p.accept("sum") {
		p.sumRange(s)
	}
	p.description.checkSum(p.tokens, s)
}

// alphabet expands "a-z_" and sorts it, so that ascending means by character code.
func (p formulaParser) alphabet() string {
	token := p.take()
	written := unquote(token)
	if written == "" || strings.ContainsFunc(written, func(r rune) bool { return r <= ' ' || r > '~' }) {
		p.fail("describe.bad_alphabet", "written", fmt.Sprintf("%.30s", token))
		return "a"
	}
	var letters []byte
	for i := 0; i < len(written); i++ {
		from, to := written[i], written[i]
		if i+2 < len(written) && written[i+1] == '-' {
			i += 2
			to = written[i]
			if from > to || characterClass(from) != characterClass(to) || characterClass(from) == "" {
				p.fail("describe.bad_run", "from", string(rune(from)), "to", string(rune(to)))
			}
		}
		for letter := from; letter <= to; letter++ {
			letters = append(letters, letter)
		}
	}
	slices.Sort(letters)
	return string(slices.Compact(letters))
}

func characterClass(c byte) string {
	for _, class := range [...]string{"az", "AZ", "09"} {
		if c >= class[0] && c <= class[1] {
			return class
		}
	}
	return ""
}

// openLength is how far beyond its shortest a pattern with * or + is generated.
const openLength = 100

func (p formulaParser) pattern(s *step, hasLength bool) {
	written := p.take()
	parsed, err := pattern.Parse(unquote(written))
	if err != nil {
		p.fail("describe.bad_pattern", "name", s.name, "why", err)
		return
	}
	s.pattern = parsed
	s.alphabet = parsed.Letters
	s.freeLength = !hasLength
	if s.freeLength {
		s.lo, s.hi = fixed(parsed.Shortest), fixed(parsed.Longest)
		if parsed.Longest == pattern.Unbounded {
			s.hi = fixed(parsed.Shortest + openLength)
		}
	}
}

// onceLetters takes the letters that stand exactly once out of the alphabet.
func (p formulaParser) onceLetters(s *step) {
	if !isQuoted(p.peek()) {
		p.fail("describe.once_without_letters")
		return
	}
	s.once = p.alphabet()
	if s.alphabet = without(s.alphabet, s.once); s.alphabet == "" {
		p.fail("describe.all_once", "name", s.name)
	}
}

func without(letters, unwanted string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(unwanted, r) {
			return -1
		}
		return r
	}, letters)
}

// choice reads "add" | "del".
func (p formulaParser) choice() (words []string) {
	const longest = longestNumber - 8
	for more := true; more; more = p.accept("|") {
		if !isQuoted(p.peek()) {
			p.fail("describe.expected_word", "found", p.found())
			break
		}
		word := unquote(p.take())
		switch {
		case word == "" || len(word) > longest || strings.ContainsFunc(word, isBlank):
			p.fail("describe.bad_word", "word", fmt.Sprintf("%.50q", word), "count", longest)
		case slices.Contains(words, word):
			p.fail("describe.word_twice", "word", strconv.Quote(word))
		case len(words) == maxWords:
			p.fail("describe.too_many_words", "count", maxWords)
		}
		words = append(words, word)
	}
	return words
}

func isBlank(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }

func (s *step) setWords(words []string) {
	s.kind = numberStep
	s.words = words
	s.lo = fixed(0)
	s.hi = fixed(int64(len(words) - 1))
}

func quoted(text string) string {
	if strings.Contains(text, `"`) {
		return "'" + text + "'"
	}
	return `"` + text + `"`
}
