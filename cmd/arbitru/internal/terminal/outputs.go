package terminal

import (
	"strings"
	"unicode/utf8"

	"arbitru/cmd/arbitru/internal/outputs"
	"arbitru/judge"
	"arbitru/judge/message"
)

var spaceSigns = strings.NewReplacer(" ", "·", "\t", "→", "\n", "↵\n")

// A column is an output with its spaces made visible, under a heading.
type column struct {
	lines []string
	// marked is the index of the line with the first difference, and underline points at it.
	marked    int
	underline string
}

func columnOf(heading, text string, differs outputs.Span) column {
	lines := strings.Split(strings.TrimSuffix(spaceSigns.Replace(text), "\n"), "\n")
	before := text[strings.LastIndex(text[:differs.Start], "\n")+1 : differs.Start]
	differing, _, _ := strings.Cut(differs.In(text), "\n")
	return column{
		lines:     append([]string{heading}, lines...),
		marked:    outputs.LineOf(text, differs.Start),
		underline: strings.Repeat(" ", width(before)) + strings.Repeat("^", max(1, width(differing))),
	}
}

func width(text string) int { return utf8.RuneCountInString(text) }

// underlined gives the lines, with the underline as one of them.
func (c column) underlined() []string {
	at := min(c.marked+1, len(c.lines))
	return append(append(c.lines[:at:at], c.underline), c.lines[at:]...)
}

// failingCase prints an input, and then the right output beside the program's, or above it if they are too wide.
func (t *Terminal) failingCase(c *message.Catalogue, f judge.Finding) {
	const widest = 56
	t.Block(c.Say("findings.input") + ":\n" + indented(f.Input, "  "))
	heading := c.Say("findings.expected")
	if f.OneOfSeveral {
		heading = c.Say("findings.one_expected")
	}
	first, differs := outputs.FirstDifference(f.Expected, f.Output, f.Agreed)
	expected := columnOf(heading+":", f.Expected, first.Expected)
	got := columnOf(c.Say("findings.output")+":", f.Output, first.Got)
	left, right := expected.lines, got.lines
	if differs && !f.OneOfSeveral {
		left, right = expected.underlined(), got.underlined()
	}
	leftWidth := 0
	for _, line := range left {
		leftWidth = max(leftWidth, width(line))
	}
	if leftWidth > widest {
		t.Block(strings.Join(append(left, right...), "\n"))
		return
	}
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows-len(left))...), append(right, make([]string, rows-len(right))...)
	for row := range rows {
		t.Block(strings.TrimRight(left[row]+strings.Repeat(" ", leftWidth-width(left[row]))+" | "+right[row], " "))
	}
}
