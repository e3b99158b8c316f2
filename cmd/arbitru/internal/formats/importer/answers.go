package importer

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// An answerHead drops the first lines of an answer on its way, and remembers how it began.
type answerHead struct {
	to      io.Writer
	skip    int
	lines   int    // counted only as far as needed
	first   []byte // the start of the first line
	hasMore bool   // something follows the first line
}

const longestDummyLine = 60

func (h *answerHead) Write(data []byte) (int, error) {
	rest, kept := data, data
	for len(rest) > 0 && h.lines < max(h.skip, 1) {
		line, after, ended := bytes.Cut(rest, []byte("\n"))
		if h.lines == 0 {
			h.first = append(h.first, line[:min(len(line), longestDummyLine-len(h.first))]...)
		}
		rest = after
		if h.skip > 0 {
			kept = after
		}
		if ended {
			h.lines++
		}
	}
	h.hasMore = h.hasMore || len(bytes.TrimSpace(rest)) > 0
	_, err := h.to.Write(kept)
	return len(data), err
}

// noteFirstLines spots the line that old evaluators wanted at the top of every answer, and that no solution prints.
func (p *conversion) noteFirstLines(heads []answerHead) {
	if len(heads) == 0 || p.proved {
		return
	}
	line := string(bytes.TrimSpace(heads[0].first))
	differs := func(h answerHead) bool { return string(bytes.TrimSpace(h.first)) != line }
	isShared := !slices.ContainsFunc(heads, differs)
	isKnown := strings.EqualFold(line, "dummy") || strings.EqualFold(line, "valid")
	isHeading := len(heads) > 2 && strings.ContainsFunc(line, unicode.IsLetter) &&
		!slices.ContainsFunc(heads, func(h answerHead) bool { return !h.hasMore })
	hasMore := slices.ContainsFunc(heads, func(h answerHead) bool { return h.hasMore })
	switch skips := p.Options.SkipAnswerLines > 0; {
	case skips && !isShared:
		p.Ask(questions.Tests, i18n.Text("import.unlike_first_lines"))
	case p.Check.Program != "": // it may read that line
	case !skips && isShared && (isKnown || isHeading) && hasMore:
		p.Ask(questions.Tests, i18n.Text("import.header", "line", line))
	}
}
