package build

import (
	"arbitru/judge/internal/advice"
	"arbitru/judge/message"
)

func otherLanguage(t *Toolchain, files Files) message.Text {
	return advice.OnLanguage(files.Text(), t.Family(), t.Name)
}

// OtherLanguage is the hint for a program that fails, if it is plainly in another language than it was built as.
// Python compiles many a line of the others.
func (p *Program) OtherLanguage() message.Text {
	if p.toolchain == nil {
		return ""
	}
	return otherLanguage(p.toolchain, p.Source)
}
