package message

import (
	"errors"
	"fmt"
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
	return Quote(err.Error())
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
