package strengthen

import (
	"errors"
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
)

// A failure is the error of a step that should have worked. Unlike a refusal, it does not blame the problem.
type failure struct {
	text  message.Text
	cause error
}

func (f *failure) Error() string         { return i18n.English(f.text) }
func (f *failure) Message() message.Text { return f.text }
func (f *failure) Unwrap() error         { return f.cause }

// isProblemsFault reports whether an error comes from one of the problem's own programs, such as its model.
func isProblemsFault(err error) bool {
	_, own := errors.AsType[*judge.ProblemError](err)
	return own
}

// briefly gives an error's message. Of a long quotation it keeps only the start.
func briefly(err error) message.Text {
	text := message.TextOf(err)
	if text.Code() != "quote" {
		return text
	}
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	return message.Quote(fmt.Sprintf("%.300s", firstLine))
}
