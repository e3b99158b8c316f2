// Package message holds what the judge has to say as codes with typed arguments, so that it can be
// shown in any language, and without what would give a hidden test away. It knows nothing of who reads it.
package message

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Text is any number of messages in the form in which they are stored: one JSON object a line. Codes and the names of
// their arguments are in databases, so never rename one. Stored judgements are printed through the catalogues, so a
// new wording changes how they read too.
type Text string

type message struct {
	Code   string `json:"code"`
	Args   []Arg  `json:"args,omitempty"`
	Secret bool   `json:"secret,omitempty"`
}

// Arg is a named value in a message. An argument named count chooses the plural form.
type Arg struct {
	Name string `json:"name"`
	Kind string `json:"kind,omitempty"`
	// Value is exact, and in no language's form.
	Value  string `json:"value"`
	Secret bool   `json:"secret,omitempty"`
}

// The kinds of argument. Words are never translated.
const (
	words  = ""
	number = "number"
	size   = "size"
	span   = "time"
	points = "points"
	nested = "text"
)

// Value is what an argument can hold.
type Value interface {
	string | int | int64 | units.Bytes | time.Duration | units.Points | Text
}

// Public is an argument that says nothing of a test.
func Public[T Value](name string, value T) Arg { return Of(name, value) }

// Secret is an argument that comes from a test, or from a program that has read one.
func Secret[T Value](name string, value T) Arg {
	arg := Of(name, value)
	arg.Secret = true
	return arg
}

// Of is Public for a value whose type is known only at run time, as in a template.
func Of(name string, value any) Arg {
	switch value := value.(type) {
	case int, int64:
		return Arg{Name: name, Kind: number, Value: fmt.Sprint(value)}
	case units.Bytes:
		return Arg{Name: name, Kind: size, Value: strconv.FormatInt(int64(value), 10)}
	case time.Duration:
		return Arg{Name: name, Kind: span, Value: strconv.FormatInt(int64(value), 10)}
	case units.Points:
		return Arg{Name: name, Kind: points, Value: value.Exact()}
	case Text:
		return Arg{Name: name, Kind: nested, Value: string(value)}
	default:
		return Arg{Name: name, Kind: words, Value: plaintext.Printable(fmt.Sprint(value))}
	}
}

// New returns one message.
func New(code string, args ...Arg) Text { return message{Code: code, Args: args}.text() }

func (m message) text() Text {
	line, _ := json.Marshal(m) // it holds only strings and flags
	return Text(line) + "\n"
}

// Quote is someone else's words as they are, such as a checker's. They are never translated,
// and are secret, because they may give a test away.
func Quote(said string) Text {
	if said == "" {
		return ""
	}
	return New("quote", Secret("words", said))
}

// Join gives the distinct messages of all the texts, in order.
func Join(texts ...Text) (joined Text) {
	var seen []Text
	for _, text := range texts {
		for one := range text.Each() {
			if !slices.Contains(seen, one) {
				seen, joined = append(seen, one), joined+one
			}
		}
	}
	return joined
}

// Each yields the messages one by one.
func (t Text) Each() iter.Seq[Text] {
	return func(yield func(Text) bool) {
		for line := range strings.Lines(string(t)) {
			if !yield(Text(line)) {
				return
			}
		}
	}
}

// first decodes the first message. A line that is not one, as in a damaged database, is given as a quote.
func (t Text) first() (m message) {
	line, _, _ := strings.Cut(string(t), "\n")
	if json.Unmarshal([]byte(line), &m) != nil {
		return message{Code: "quote", Args: []Arg{Secret("words", line)}}
	}
	return m
}

// Code is that of the first message, or "" if there is none.
func (t Text) Code() string {
	if t == "" {
		return ""
	}
	return t.first().Code
}

// Arg gives the value of one of the first message's arguments, or "".
func (t Text) Arg(name string) string {
	for _, arg := range t.first().Args {
		if arg.Name == name {
			return arg.Value
		}
	}
	return ""
}

// Secret marks messages that would tell of a test just by being there, whatever their arguments.
func (t Text) Secret() (secret Text) {
	for one := range t.Each() {
		m := one.first()
		m.Secret = true
		secret += m.text()
	}
	return secret
}

// publicForm ends the code of a message that says the same as another without its secret arguments.
const publicForm = "_public"

// Public gives what a pupil may see of a hidden test. It drops each secret message. A message with a secret argument
// is replaced by its public form if the catalogue has one, and is otherwise dropped.
func (t Text) Public() (public Text) {
	for one := range t.Each() {
		m := one.first()
		if m.Secret {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(m.Args), func(arg Arg) bool {
			return arg.Secret || arg.Kind == nested && Text(arg.Value).Public() != Text(arg.Value)
		})
		if len(open) == len(m.Args) {
			public += one
		} else if english().Has(m.Code + publicForm) {
			public += New(m.Code+publicForm, open...)
		}
	}
	return public
}

// Lines gives the judge's own messages in English, one a line.
func (t Text) Lines() string { return english().Lines(t) }

// Clauses gives the judge's own messages in English, as one sentence.
func (t Text) Clauses() string { return english().Sentence(t) }
