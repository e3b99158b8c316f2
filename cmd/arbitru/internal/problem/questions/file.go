package questions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// FileName is where a problem's folder keeps its questions.
const FileName = "questions.toml"

const largestFile = units.MiB

const preface = `# What the import of this problem could not know. "arbitru verify" says why each is asked.
# Once the answer to a question is yes, write confirmed = true under it.
`

type file struct {
	Questions []entry `toml:"question"`
}

type entry struct {
	Topic     Topic    `toml:"topic"`
	Confirmed bool     `toml:"confirmed"`
	Why       []reason `toml:"why,inline,multiline,omitempty"`
}

// A reason is one message, which is worded only when it is shown.
type reason struct {
	Code string     `toml:"code"`
	Args []argument `toml:"args,omitempty"`
}

type argument struct {
	Name  string `toml:"name"`
	Kind  string `toml:"kind,omitempty"`
	Value string `toml:"value"`
}

// Read returns the questions of a problem's folder, and none if it has no such file.
func Read(folder fs.FS) (List, error) {
	list, err := read(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, i18n.Refuse(i18n.Invalid, "question.unreadable", "file", FileName, "why", err)
	}
	return list, nil
}

func read(folder fs.FS) (list List, err error) {
	text, err := readText(folder)
	if err != nil {
		return nil, err
	}
	var written file
	// A misspelt key must not make a question vanish.
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&written)
	if err != nil {
		return nil, withLine(err)
	}
	for _, e := range written.Questions {
		if !slices.Contains(topics, e.Topic) {
			return nil, i18n.Fail("question.file.unknown_topic", "topic", i18n.Clip(string(e.Topic)))
		}
		if list.index(e.Topic) >= 0 {
			return nil, i18n.Fail("question.file.topic_twice", "topic", e.Topic)
		}
		list = append(list, e.question())
	}
	return list, nil
}

func readText(folder fs.FS) (string, error) {
	// Opening anything but a regular file could wait for ever.
	info, err := fs.Stat(folder, FileName)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || units.Bytes(info.Size()) > largestFile {
		return "", i18n.Fail("question.file.too_large", "most", largestFile)
	}
	data, err := fs.ReadFile(folder, FileName)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

func withLine(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return i18n.Fail("question.file.unknown_key", "line", line)
	}
	if broken, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := broken.Position()
		return i18n.Fail("question.file.bad_line", "line", line, "why", err)
	}
	return err
}

func (e entry) question() Question {
	q := Question{Topic: e.Topic, Confirmed: e.Confirmed}
	for _, r := range e.Why {
		var args []message.Arg
		for _, a := range r.Args {
			args = append(args, message.Arg{Name: a.Name, Kind: a.Kind, Value: a.Value})
		}
		q.Why += message.New(r.Code, args...)
	}
	return q
}

func (q Question) write(to io.Writer, p *problems.Problem) error {
	e := entry{Topic: q.Topic, Confirmed: q.Confirmed}
	for one := range q.Why.Each() {
		var r reason
		if err := json.Unmarshal([]byte(one), &r); err != nil {
			return err
		}
		e.Why = append(e.Why, r)
	}
	fmt.Fprintf(to, "\n# %s\n", i18n.English(q.Wording(p)))
	return toml.NewEncoder(to).Encode(file{[]entry{e}})
}

// File gives the content of FileName for a problem, with each question in English above it.
func (l List) File(p *problems.Problem) ([]byte, error) {
	content := bytes.NewBufferString(preface)
	for _, q := range l {
		if err := q.write(content, p); err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}
