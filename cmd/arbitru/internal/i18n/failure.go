package i18n

import (
	"fmt"
	"strings"

	"arbitru/judge/message"
)

// A failure is an error that can be shown in any language. Unlike an Error, it does not say whose fault it is.
type failure struct {
	text   message.Text
	causes []error
}

// Fail returns an error of one message, with arguments as for Text. It wraps each argument that is an error.
func Fail(code string, pairs ...any) error {
	f := &failure{text: Text(code, pairs...)}
	for _, value := range pairs {
		if cause, isError := value.(error); isError {
			f.causes = append(f.causes, cause)
		}
	}
	return f
}

// FailWith returns an error for a text that has already been made.
func FailWith(text message.Text) error { return &failure{text: text} }

func (f *failure) Error() string         { return English(f.text) }
func (f *failure) Message() message.Text { return f.text }
func (f *failure) Unwrap() []error       { return f.causes }

// Clip makes a name or a value from someone's file short enough to quote, and keeps it on one line.
func Clip(words string) string { return strings.ReplaceAll(fmt.Sprintf("%.200s", words), "\n", `\n`) }

// Verbatim is a text that is the same in every language, such as a file's name.
func Verbatim(words string) message.Text { return message.With("verbatim", "words", words) }
