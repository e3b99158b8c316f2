package school

import (
	"context"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// Gathered is the source that some files make.
type Gathered struct {
	Source judge.Source
	// LeftOut names the sources among them that the program does not seem to use.
	LeftOut []string
}

// Gather makes one source of the files that were sent together, of which there is at least one. language may be empty.
func (v View) Gather(
	ctx context.Context, p *problems.Problem, files []bundle.File, language string,
) (work Gathered, err error) {
	outputs := p.Task.Type == problems.OutputTask
	first := files[0]
	if len(files) == 1 && !outputs && !archive.IsArchiveName(first.Name) && !bundle.IsProject(first.Name) {
		return Gathered{Source: judge.Source{Name: first.Name, Data: first.Data, Language: language}}, nil
	}
	// Files are unpacked before the limit on submissions applies. So each person unpacks one upload at a time.
	turn, _ := v.school.gathering.LoadOrStore(v.Who.ID, &sync.Mutex{})
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()
	reader := submitted.Reader{Identify: v.Identify, Outputs: outputs, Graded: len(p.Task.Files) > 0, Language: language}
	reader.LeftOut = func(names []string) { work.LeftOut = names }
	work.Source, err = submitted.One(reader.Loose(ctx, files))
	switch why := submitted.Why(err); why.Code() {
	case "":
		return work, err
	case "bundle.too_many", "bundle.too_large":
		return work, i18n.Error{Reason: i18n.TooLarge, Text: why}
	default:
		return work, i18n.Error{Reason: i18n.Invalid, Text: why}
	}
}

// checkContent refuses what is too large to keep, or is nothing to judge.
func checkContent(data []byte) error {
	files := []bundle.File{{Data: data}}
	if bundle.Is(data) {
		var err error
		if files, err = bundle.Files(data); err != nil {
			return i18n.Error{Reason: i18n.Invalid, Text: submitted.Why(err)}
		}
	}
	size, largest := 0, LargestSource
	for _, f := range files {
		size += len(f.Data)
	}
	if bundle.IsOutputs(data) {
		largest = bundle.MaxOutputsSize
	}
	// A bundle that was made by hand may have more than its files.
	const roomForAName = 512
	if units.Bytes(max(size, len(data)-roomForAName*(1+len(files)))) > largest {
		return i18n.Refuse(i18n.TooLarge, "refusal.source_too_large", "limit", largest)
	}
	if bundle.Is(data) {
		return nil
	}
	if text, err := plaintext.Decode(data); err != nil {
		return i18n.Refuse(i18n.Invalid, "refusal.not_text")
	} else if strings.TrimSpace(text) == "" {
		return i18n.Refuse(i18n.Invalid, "refusal.empty_source")
	}
	return nil
}
