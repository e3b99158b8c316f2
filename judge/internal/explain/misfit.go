package explain

import (
	"slices"

	"arbitru/judge/message"
)

// misfitCodes are the notes that say how a submission does not fit the problem's program, or lacks a file.
var misfitCodes = []string{
	"task.own_main", "task.missing", "task.signature", "task.undefined", "task.braces", "task.misfit",
	"bundle.left_out", "advice.other_language",
}

// misfits makes findings of those notes. said is the line of the compiler's first error, or 0.
func misfits(source listing, notes message.Text, said int) (findings []Finding) {
	for note := range notes.Each() {
		f := Finding{Kind: Syntax, Text: note}
		switch note.Code() {
		case "task.own_main":
			f.Line = source.find(word("main", `\s*\(`))
		case "task.signature":
			f.Name = note.Arg("name")
			f.Line = source.find(word(f.Name, `\s*[(:;]`))
		case "task.braces":
			f.Line = source.unclosed()
		case "bundle.left_out":
			f.Line = said
		}
		if slices.Contains(misfitCodes, note.Code()) {
			findings = append(findings, f)
		}
	}
	return findings
}
