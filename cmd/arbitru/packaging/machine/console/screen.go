package main

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
)

// A tone is the console's code for a colour.
type tone string

const (
	plain   tone = "0"
	heading tone = "0;1"
	good    tone = "0;1;32"
	doubt   tone = "0;1;33"
	fault   tone = "0;1;31"
	quiet   tone = "0;36"
)

// A paragraph stands in Romanian on the left and in English on the right, or else once, in the middle.
type paragraph struct {
	tone              tone
	romanian, english string
	// neutral is what needs no translation, such as an address.
	neutral string
}

// say starts a line for each text.
func say(t tone, texts ...message.Text) paragraph {
	in := func(language string) string {
		var lines []string
		for _, text := range texts {
			lines = append(lines, i18n.In(language).Sentence(text))
		}
		return strings.Join(lines, "\n")
	}
	return paragraph{tone: t, romanian: in("ro"), english: in("en")}
}

func verbatim(t tone, text string) paragraph { return paragraph{tone: t, neutral: text} }

const margin = 2

// lines lays a paragraph out on a screen of that many columns.
func (p paragraph) lines(width int) (lines []string) {
	if p.romanian == "" {
		block, widest := wrap(p.neutral, width-2*margin), 0
		for _, line := range block {
			widest = max(widest, utf8.RuneCountInString(line))
		}
		for _, line := range block {
			lines = append(lines, strings.Repeat(" ", (width-widest)/2)+line)
		}
		return lines
	}
	column := width/2 - 2*margin
	left, right := wrap(p.romanian, column), wrap(p.english, column)
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows)...), append(right, make([]string, rows)...)
	for row := range rows {
		lines = append(lines, fmt.Sprintf("%*s%-*s%s", margin, "", width/2, left[row], right[row]))
	}
	return lines
}

// wrap keeps the text's own line breaks, and cuts a word that is longer than a line.
func wrap(text string, width int) (lines []string) {
	for _, given := range strings.Split(text, "\n") {
		rest := []rune(plaintext.Printable(given))
		for len(rest) > width {
			cut := width
			for cut > 0 && rest[cut] != ' ' {
				cut--
			}
			if cut == 0 {
				lines, rest = append(lines, string(rest[:width])), rest[width:]
			} else {
				lines, rest = append(lines, string(rest[:cut])), rest[cut+1:]
			}
		}
		lines = append(lines, string(rest))
	}
	return lines
}

// render gives what draws a whole screen over the one before. What does not fit is left out.
func render(width, height int, paragraphs []paragraph) string {
	const home, eraseLine, eraseBelow, hideCursor = "\x1b[H", "\x1b[K", "\x1b[J", "\x1b[?25l"
	var rows []string
	for _, p := range paragraphs {
		rows = append(rows, eraseLine)
		for _, line := range p.lines(width) {
			rows = append(rows, "\x1b["+string(p.tone)+"m"+line+eraseLine)
		}
	}
	return home + hideCursor + strings.Join(rows[:min(height, len(rows))], "\r\n") + eraseBelow
}

func (c *console) draw(paragraphs ...paragraph) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		width, height = 80, 25
	}
	screen := render(width, height, append([]paragraph{verbatim(quiet, c.title)}, paragraphs...))
	if screen != c.drawn {
		fmt.Print(screen)
	}
	c.drawn = screen
}
