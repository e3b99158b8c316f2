package bank

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Form is the part of a problem that a teacher writes in a page, as it is typed.
type Form struct {
	Title, Tags, Time, Memory, Input, Output string
	// Statements are by the name of their file.
	Statements map[string]string
	// PageLanguage is taken for that of a new statement whose words do not tell.
	PageLanguage string
	// Attached are the files to add, and Detached names the stored ones to remove.
	Attached []Attachment
	Detached []string
	// Solution is the model's source, and Extension that of its file, with the dot.
	Solution, Extension string
	Description         string
	// Random counts the tests that cover the description. Each line of Special narrows one more.
	Random, Special string
	// Fair asks that a stored problem's tests be drawn again, so that they cannot be guessed.
	Fair            bool
	Examples, Tests []PastedTest
	Others          []OtherTest
	// ShareEqually drops the points that tests state.
	ShareEqually bool
	Subtasks     []Subtask
	Free         string
	Checking
	Task

	// The rest is only shown. Unshown counts the tests that the form has no room or no field for.
	Unshown                                 int
	Total                                   string
	StatesPoints, OtherSolution, OffersFair bool
	Interactive, TakesOutputs, OwnGrader    bool
	// Mixed is set if the problem has subtasks, and tests may also earn points outside them.
	Mixed bool
	// ManySubtasks is set if there are too many for a page, which then leaves them as they are.
	ManySubtasks bool
	// allStated is set if the points that tests and groups state add up to the total, so that new tests get none.
	allStated bool
}

// Form shows the problem as the edit found it.
func (e *Edit) Form() Form {
	f := Form{
		Time: "1s", Memory: "64MB", Extension: ".cpp", Random: strconv.Itoa(usualDrawn), Total: hundred.String(),
		Statements: map[string]string{}, Checking: plainChecking,
	}
	e.showStatements(&f)
	p := e.from
	if p == nil {
		return f
	}
	f.Title = p.Title
	f.Tags = strings.Join(p.Tags, ", ")
	f.Input = p.IO.Input
	f.Output = p.IO.Output
	// An output task need not state its limits, and then the defaults are shown.
	f.Time = cmp.Or(e.manifest.Get("limits", "time"), units.Seconds(p.Limits.Time))
	f.Memory = cmp.Or(e.manifest.Get("limits", "memory"), p.Limits.Memory.String())
	f.Description = e.manifest.Get("input", "describe")
	if p.Model != nil {
		text, ok := Text(e.folder, p.Model.File, LargestText)
		f.OtherSolution = !ok
		if ok {
			f.Solution = text
			f.Extension = path.Ext(p.Model.File)
		}
	}
	f.OffersFair = e.offersFair()
	e.showTask(&f)
	e.showChecking(&f)
	e.showSubtasks(&f)
	e.showTests(&f)
	return f
}

// Limits reads the time and the memory limit.
func (f Form) Limits() (limits problems.Limits, err error) {
	if limits.Time, err = units.ParseTime(f.Time); err != nil {
		return limits, InField("time", badLimit(errTime, i18n.Text("form.time"), err))
	}
	if limits.Memory, err = units.ParseBytes(f.Memory); err != nil {
		return limits, InField("memory", badLimit(errMemory, i18n.Text("form.memory"), err))
	}
	return limits, nil
}

// Apply changes the parts of the problem in which f differs from e.Form, and leaves the rest byte for byte.
// Call it once for an edit. A refusal is a FieldError if it is about one field.
func (e *Edit) Apply(f Form) error {
	was := e.Form()
	// Reading a table that is written inline gives it a header, which is no change of the teacher's.
	e.manifest.All("check")
	e.manifest.All("groups")
	e.manifest.All("task")
	before := e.manifest.String()
	e.shown, e.typed = &was, &f
	if e.from == nil {
		was.Time, was.Memory, was.Extension = "", "", ""
	}
	if _, err := f.Limits(); err != nil {
		return err
	}
	description, err := f.parseDescription()
	if err != nil {
		return err
	}
	e.applyTexts(was, f)
	e.applyStatements(was, f)
	e.applyFair(was, f)
	for _, apply := range []func(was, f Form) error{e.applySolution, e.applyTask, e.applyChecking, e.applyFree} {
		if err := apply(was, f); err != nil {
			return err
		}
	}
	if err := cmp.Or(e.applyAttachments(f), e.applyTests(was, f, description)); err != nil {
		return err
	}
	if e.repointed && e.from != nil {
		e.dropStatedScores()
	}
	if e.manifest.String() != before {
		e.writeManifest()
	}
	return nil
}

// applyTexts writes the fields that are each one key.
func (e *Edit) applyTexts(was, f Form) {
	for _, field := range []struct{ table, key, was, now string }{
		{"", "title", was.Title, f.Title},
		{"io", "input", was.Input, f.Input}, {"io", "output", was.Output, f.Output},
		{"limits", "time", was.Time, f.Time}, {"limits", "memory", was.Memory, f.Memory},
		{"input", "describe", was.Description, f.Description},
	} {
		if field.was != field.now {
			e.manifest.Set(field.table, field.key, blankAsEmpty(field.now))
		}
	}
	if f.Tags != was.Tags {
		e.manifest.Set("", "tags", items(f.Tags, ","))
	}
}

func blankAsEmpty(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return text
}

func items(text, separator string) []string {
	all := []string{}
	for item := range strings.SplitSeq(text, separator) {
		if item = strings.TrimSpace(item); item != "" {
			all = append(all, item)
		}
	}
	return all
}

// writeText writes a file, or removes it if the text is blank.
func (e *Edit) writeText(name, text string) {
	if blankAsEmpty(text) != "" {
		e.write(name, []byte(text))
	} else if e.has(name) {
		e.remove(name)
	}
}

func (e *Edit) applySolution(was, f Form) error {
	source := blankAsEmpty(plaintext.PlainSpaces(f.Solution))
	if f.Solution == was.Solution && f.Extension == was.Extension || source == "" && was.Solution == "" {
		return nil
	}
	var old, name string
	if was.Solution != "" {
		old = e.from.Model.File
		e.remove(old)
	}
	if source != "" {
		name = old
		if old == "" || f.Extension != was.Extension {
			name = e.freeName("solutions/model", f.Extension)
		}
		if err := e.Put(name, []byte(source)); err != nil {
			return InField("extension", err)
		}
	}
	if name == old {
		return nil
	}
	e.manifest.Set("", "model", name)
	for _, listed := range e.manifest.All("solutions") {
		if old != "" && cleanPath(listed.Text("file")) == old {
			e.manifest.Remove(listed)
		}
	}
	if name != "" {
		// Listing the solution makes the check require that it passes within the limits.
		listed := e.manifest.Add("solutions", e.manifest.Before("solutions"))
		listed.Set("file", name)
		listed.Set("verdict", "AC")
	}
	return nil
}

func (e *Edit) freeName(stem, extension string) string {
	for e.has(stem + extension) {
		stem += "_"
	}
	return stem + extension
}

// cleanPath reads a path of problem.toml as its loader does.
func cleanPath(written string) string {
	return path.Clean(strings.ReplaceAll(strings.Trim(written, " "), `\`, "/"))
}
