package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/judge/message"
)

// Explained is a judged source with what was found in it.
type Explained struct {
	File      string
	Source    []byte
	Judgement judge.Judgement
	Findings  []judge.Finding
}

// Explanation prints the verdict, each finding under its line, and then what else the judge has to say.
func (t *Terminal) Explanation(e Explained, language string) {
	c, j := i18n.In(language), e.Judgement
	t.Line(Verdict(j.Verdict).Tone, "%s: %s (%s), %s",
		oneLine(e.File), c.Say("verdict."+string(j.Verdict)), j.Verdict, Score(j.Verdict, j.Score, j.MaxScore))
	// The lines are read against the case, so it comes first.
	for _, f := range e.Findings {
		if f.Kind == judge.CaseFinding {
			t.finding(c, e, f)
		}
	}
	for _, f := range e.Findings {
		if f.Kind != judge.CaseFinding {
			t.finding(c, e, f)
		}
	}
	failed := slices.IndexFunc(j.Tests, func(test judge.TestResult) bool { return test.Verdict != judge.Accepted })
	notes := c.Render(judge.Unexplained(j.Notes, e.Findings))
	if len(e.Findings) == 0 && failed >= 0 {
		test, said := j.Tests[failed], c.Say("findings.none")
		if test.Advice == "" && (test.Verdict == judge.WrongAnswer || test.Verdict == judge.Partial) {
			said += " " + c.Say("findings.idea")
		}
		t.Printf("\n%s\n", said)
		notes = slices.DeleteFunc(notes, func(note string) bool { return note == c.Sentence(test.Reason) })
		t.Block(c.Say("findings.first_failure", message.Public("test", test.Name), message.Public("why", test.Reason)))
	}
	if len(notes) > 0 {
		t.Printf("\n")
		for _, note := range notes {
			t.Block(note)
		}
	}
	if j.Verdict == judge.CompileFailed && j.CompileLog != "" {
		t.Printf("\n%s:\n", c.Say("feedback.compiler"))
		t.Block(j.CompileLog)
	}
}

func (t *Terminal) finding(c *message.Catalogue, e Explained, f judge.Finding) {
	heading := c.Say("findings.kind." + f.Kind)
	if f.Kind == judge.CaseFinding && f.Test != "" {
		heading = c.Say("findings.example", message.Public("test", f.Test))
	} else if f.Test != "" {
		heading += ", " + c.Say("findings.on_test", message.Public("test", f.Test))
	}
	t.Printf("\n")
	t.Line(Heading, "%s: %s", place(cmp.Or(f.File, e.File), f.Line), heading)
	for _, file := range bundle.Texts("", e.Source) {
		if file.Name == f.File {
			t.excerpt(file.Text, f.Line)
		}
	}
	if f.Kind == judge.CaseFinding {
		t.failingCase(c, f)
	}
	t.Block(i18n.Sentence(c.Sentence(f.Text)))
	if f.Was != "" {
		t.Block(c.Say("findings.change") + ":")
		t.Block(indented(f.Was, "  - "))
		t.Block(indented(cmp.Or(f.Now, c.Say("findings.deleted")), "  + "))
	}
}

func indented(text, margin string) string {
	return margin + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+margin)
}

// place is the form in which editors find a line.
func place(file string, line int) string {
	if line == 0 {
		return oneLine(file)
	}
	return fmt.Sprintf("%s:%d", oneLine(file), line)
}

// excerpt prints a line of a source between its neighbours.
func (t *Terminal) excerpt(text string, marked int) {
	const longest = 160
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for number := max(marked-1, 1); marked > 0 && number <= min(marked+1, len(lines)); number++ {
		code := []rune(strings.ReplaceAll(lines[number-1], "\t", "    "))
		if len(code) > longest {
			code = append(code[:longest], '…')
		}
		tone, sign := Plain, " "
		if number == marked {
			tone, sign = Bad, ">"
		}
		t.Line(tone, "%s", strings.TrimRight(fmt.Sprintf("%s %4d | %s", sign, number, string(code)), " "))
	}
}
