package testgen

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/judge/message"
	"arbitru/testgen/internal/draw"
)

// text writes a word, or rows of them.
func (g *generator) text(i int, e extent) (err error) {
	s := &g.steps[i]
	if s.pattern != nil {
		return g.matches(i, e)
	}
	var next func() int64
	var marks []mark
	letters := s.letters()
	kept := g.kept[i]
	alphabet := extent{hi: int64(len(s.alphabet) - 1)}
	if e.lo == e.hi {
		next = g.sequence(s, e.rows*e.lo, alphabet)
	}
	for row := int64(0); row < e.rows && g.err == nil && g.count <= maxValues; row++ {
		length := e.lo
		if s.sumHi != nil {
			if length, err = g.part(s, &g.states[i], e); err != nil {
				return err
			}
		} else if e.lo < e.hi {
			length = g.source.Leaning(e.lo, g.capped(e.lo, e.hi), 2)
		}
		if e.lo < e.hi {
			next = g.sequence(s, length, alphabet)
		}
		if s.once != "" && row == 0 {
			marks = g.placeOnce(s, e, length)
		}
		for column := int64(0); column < length && g.err == nil; column++ {
			letter := next()
			if len(marks) > 0 && marks[0].row == row && marks[0].column == column {
				letter = marks[0].letter
				marks = marks[1:]
			}
			g.letter(letters[letter], column == 0)
			kept.add(letter)
		}
		g.endWord(i, length)
	}
	return nil
}

func (g *generator) endWord(i int, length int64) {
	g.kept[i].endRow(length)
	g.count += length
	if g.steps[i].rows != nil {
		g.endLine()
	}
}

// A mark is the place of a letter that stands once.
type mark struct{ row, column, letter int64 }

func (g *generator) placeOnce(s *step, e extent, firstLength int64) []mark {
	width := firstLength
	if e.rows > 1 {
		width = e.lo // all that the later rows are sure to have
	}
	marks := make([]mark, len(s.once))
	next := g.source.Sequence(int64(len(marks)), 0, e.rows*width-1, draw.Shape{Distinct: true})
	for k := range marks {
		cell := next()
		marks[k] = mark{cell / width, cell % width, int64(len(s.alphabet) + k)}
	}
	slices.SortFunc(marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
	})
	return marks
}

// matches writes the rows of a pattern.
func (g *generator) matches(i int, e extent) error {
	const attempts = 16
	s := &g.steps[i]
	for row := int64(0); row < e.rows && g.err == nil && g.count <= maxValues; row++ {
		for attempt, top := 0, g.capped(e.lo, e.hi); ; attempt, top = attempt+1, e.hi {
			if attempt == attempts {
				return rejection{s.line, func() message.Text {
					return message.With("impossible.rule_pattern", "name", s.name)
				}}
			}
			g.word = s.pattern.Append(g.word[:0], g.source, g.source.Leaning(e.lo, top, 2), s.shape.Fill)
			if length := int64(len(g.word)); s.freeLength || length >= e.lo && length <= e.hi {
				break
			}
		}
		for column, letter := range g.word {
			g.letter(letter, column == 0)
			if g.kept[i] != nil {
				g.kept[i].add(int64(strings.IndexByte(s.alphabet, letter)))
			}
		}
		g.endWord(i, int64(len(g.word)))
	}
	return nil
}
