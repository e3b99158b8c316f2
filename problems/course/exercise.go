package course

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbitru/problems"
)

// Hardest is the greatest difficulty. The least is 1.
const Hardest = 5

// Exercise is a problem's folder, with what teaching it takes.
type Exercise struct {
	// Name has no prefix.
	Name string
	// Chapter, and Place in it, count from 1.
	Chapter, Place int
	// Title has the headings of the statements.
	Title, Statement Words
	Difficulty       int
	Type             problems.TaskType
	// Files holds the solutions and the teacher's note too, so it is not for pupils.
	Files fs.FS

	ro, en advice
	fault  error
}

type advice struct {
	Hints []string
	Note  string
}

// Hints gives them as Markdown, in the order in which a pupil opens them.
func (e *Exercise) Hints(language string) []string {
	if language == "ro" {
		return e.ro.Hints
	}
	return e.en.Hints
}

// Note tells a teacher the solution and the usual mistakes, in Markdown. It is not for pupils.
func (e *Exercise) Note(language string) string { return Words{e.ro.Note, e.en.Note}.In(language) }

// Open loads the exercise, with its tests drawn from seed. With 0 they are the public ones, the same everywhere.
func (e *Exercise) Open(seed int64) (*problems.Problem, error) {
	if e.fault != nil {
		return nil, fmt.Errorf("%s%s: %w", Prefix, e.Name, e.fault)
	}
	return problems.LoadSeeded(e.Files, seed)
}

// read does not load the problem, since that plans its tests, and a list of exercises needs none of them.
func (e *Exercise) read() error {
	ro, errRo := fs.ReadFile(e.Files, "statement.ro.md")
	en, errEn := fs.ReadFile(e.Files, "statement.en.md")
	e.Statement = Words{string(ro), string(en)}
	e.Title = Words{headingOf(e.Statement.Ro), headingOf(e.Statement.En)}
	return errors.Join(errRo, errEn, e.readTeaching(), e.readType())
}

func headingOf(statement string) string {
	line, _, _ := strings.Cut(statement, "\n")
	return strings.TrimSpace(strings.TrimPrefix(line, "#"))
}

func (e *Exercise) readTeaching() error {
	data, err := fs.ReadFile(e.Files, "teaching.toml")
	if err != nil {
		return err
	}
	var teaching struct {
		Difficulty int
		Ro, En     advice
	}
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&teaching); err != nil {
		return fmt.Errorf("teaching.toml: %w", err)
	}
	e.Difficulty, e.ro, e.en = teaching.Difficulty, teaching.Ro, teaching.En
	return nil
}

func (e *Exercise) readType() error {
	data, err := fs.ReadFile(e.Files, "problem.toml")
	if err != nil {
		return err
	}
	var settings struct {
		Task struct{ Type problems.TaskType }
	}
	if err := toml.Unmarshal(data, &settings); err != nil {
		return fmt.Errorf("problem.toml: %w", err)
	}
	e.Type = cmp.Or(settings.Task.Type, problems.ProgramTask)
	return nil
}
