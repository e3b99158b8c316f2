package diagnose

import (
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/outputs"
	"arbitru/cmd/arbitru/internal/problem/mutate"
	"arbitru/judge"
	"arbitru/judge/message"
)

// A comparison is a wrong output beside the answer, with what is known of both.
type comparison struct {
	input, expected, got string
	// agreed counts the values at the start that the problem takes for the same.
	agreed int
	// isFree is set if a checker may take other outputs too.
	isFree, ignoresCase, ignoresSpaces bool
	vocabulary                         vocabulary
	// alwaysFails is set if the source passes none of the short tests.
	alwaysFails bool

	source string
	// printing is nil if the source's printing could not be followed.
	printing *mutate.Printing
	// authors has the printer of each byte of got, as far as that is known.
	authors []*mutate.Printer
}

// A slip is a mistake in an output's form, and not in what was worked out.
type slip struct {
	name string
	// line is 0 if it is not known.
	line          int
	expected, got string
	// isSure is false if a mistake on another line could look the same.
	isSure bool
}

func (s slip) text() message.Text {
	said := message.New("slip." + s.name)
	switch {
	case s.expected != "" && s.got != "":
		said += message.New("slip.in_place_of", message.Secret("got", s.got), message.Secret("expected", s.expected))
	case s.got != "":
		said += message.New("slip.too_much", message.Secret("got", s.got))
	case s.expected != "":
		said += message.New("slip.too_little", message.Secret("expected", s.expected))
	}
	return said
}

// outline says how an output differs, where no slip is known.
func (c comparison) outline(trial judge.Trial) message.Text {
	first, _ := outputs.FirstDifference(c.expected, c.got, c.agreed)
	switch {
	// The answer may have gone to the wrong file, or have been printed by a function that should return it.
	case trial.Advice != "" && trial.Advice.Code() != "advice.printed_nothing":
		return trial.Advice
	case strings.TrimSpace(c.got) == "":
		return message.New("case.nothing")
	case c.isFree:
		return message.New("case.refused")
	case !first.OfSpaces && first.Got.In(c.got) == "":
		return message.New("case.ends_early")
	case !first.OfSpaces && first.Expected.In(c.expected) == "":
		return message.New("case.goes_on")
	}
	return message.New("case.differs")
}

// lacksResult reports whether a function's giving None is what shows in the output.
func (c comparison) lacksResult(trial judge.Trial) bool {
	return trial.Reason.Code() == "task.no_result" || strings.Contains(c.got, "None") && !c.vocabulary["None"]
}

func (c comparison) authorAt(offset int) *mutate.Printer {
	if offset < 0 || offset >= len(c.authors) {
		return nil
	}
	return c.authors[offset]
}

func (c comparison) lineAt(offset int) int {
	if author := c.authorAt(offset); author != nil {
		return author.Line
	}
	return 0
}

// slips gives at most one for each line.
func (c comparison) slips(trial judge.Trial) (all []slip) {
	const most = 2
	found := c.strayTexts()
	if len(found) == 0 && trial.Advice.Code() == "task.printed" {
		found = []slip{{name: "function_prints", line: c.lineAt(0), isSure: true}}
	}
	if c.printing != nil && !c.printing.HasPrinters() && c.got == "" && c.alwaysFails {
		found = []slip{{name: "nothing", line: c.printing.End}}
	}
	if first, differs := c.firstSlip(); len(found) == 0 && differs {
		found = []slip{first}
	}
	if c.lacksLastLineEnd() {
		found = append(found, slip{name: "last_line_end", line: c.placeOfLastLineEnd(), isSure: true})
	}
	for _, s := range found {
		if len(all) < most && !slices.ContainsFunc(all, func(other slip) bool { return other.line == s.line }) {
			all = append(all, s)
		}
	}
	return all
}

func (c comparison) lacksLastLineEnd() bool {
	return !c.ignoresSpaces && !c.isFree && c.got != "" && strings.HasSuffix(c.expected, "\n") &&
		strings.TrimRight(c.got, " \t\n") == strings.TrimRight(c.expected, " \t\n") && !strings.HasSuffix(c.got, "\n")
}

// placeOfLastLineEnd is the line that printed last. If no branch ends its line, one line at the end mends them all.
func (c comparison) placeOfLastLineEnd() int {
	last := c.authorAt(len(c.got) - 1)
	if last != nil && last.IsInBranch && c.alwaysFails {
		return c.printing.End
	}
	return c.lineAt(len(c.got) - 1)
}
