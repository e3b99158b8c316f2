package message

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Error is an error that can be shown in any language. Equal ones match under errors.Is.
// It prints from this package's catalogues, so its codes belong there.
type Error struct{ Text Text }

// NewError returns an Error of one message, with arguments as for With.
func NewError(code string, pairs ...any) error { return Error{With(code, pairs...)} }

// Error gives the text in English.
func (e Error) Error() string { return e.Text.Clauses() }

// Message gives the text. TextOf looks for this method, so other types of error may have it too.
func (e Error) Message() Text { return e.Text }

// Wrap returns an error with this text, in which errors.Is and errors.As also find the cause.
func Wrap(cause error, text Text) error { return &wrapped{text, cause} }

type wrapped struct {
	text  Text
	cause error
}

func (w *wrapped) Error() string { return w.text.Clauses() }
func (w *wrapped) Message() Text { return w.text }
func (w *wrapped) Unwrap() error { return w.cause }

type errorWithText interface {
	error
	Message() Text
}

// TextOf gives the text of the outermost error in err's chain that has one. It quotes any other error.
func TextOf(err error) Text {
	if err == nil {
		return ""
	}
	if found, ok := errors.AsType[errorWithText](err); ok {
		return found.Message()
	}
	return cmp.Or(textOfImported(err), Quote(err.Error()))
}

// textOfImported words the errors of the packages that this one imports, which cannot carry a Text themselves.
// It takes only a bare error: the words that wrap one usually say which file or field it is about.
func textOfImported(err error) Text {
	if errors.Unwrap(err) != nil {
		return ""
	}
	if slip, ok := errors.AsType[units.ParseError](err); ok {
		return With("units."+string(slip.Slip), "written", strconv.Quote(slip.Written),
			"example", strconv.Quote(slip.Examples[0]), "other_example", strconv.Quote(slip.Examples[1]))
	}
	if errors.Is(err, plaintext.ErrBinary) {
		return With("toml.binary")
	}
	return ""
}

// With returns one message whose arguments are all public, given as for Pairs.
func With(code string, pairs ...any) Text { return New(code, Pairs(pairs...)...) }

// Pairs makes public arguments from a name and a value in turn. An error stands for its text,
// and so does any other value with a Message method.
func Pairs(pairs ...any) (args []Arg) {
	for ; len(pairs) > 1; pairs = pairs[2:] {
		value := pairs[1]
		switch worded := value.(type) {
		case error:
			value = TextOf(worded)
		case interface{ Message() Text }:
			value = worded.Message()
		}
		args = append(args, Of(fmt.Sprint(pairs[0]), value))
	}
	return args
}
