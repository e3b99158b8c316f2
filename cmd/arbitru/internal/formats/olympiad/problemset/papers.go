package problemset

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/formats/olympiad/document"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/plaintext"
	"arbitru/problems/units"
)

// A year has some hundred papers. These bound the time and the memory that they take.
const (
	mostPapers  = 5000
	longestText = 256 * units.KiB
)

type kind int

const (
	other kind = iota
	prose
	source
	checker
	script
	settings
	cmsNote
)

// A paper is a file with words in it, which may say which problem it is for.
type paper struct {
	document.Document
	file archive.File
	kind kind
	// names are each NAME of a NAME.in that it mentions beside NAME.out or NAME.ok, in order.
	names []string
	// A statement that is also an editorial may give limits, but pupils must not see it.
	isStatement, isEditorial bool
	// opensAnswer is set for a source that reads both NAME.out and NAME.ok, as only a checker does.
	opensAnswer bool
	err         error
}

var (
	markdownStatement = regexp.MustCompile(`(?:^|/)statement(?:[.-][a-z]{2,3})?\.md$`)
	toolName          = regexp.MustCompile(`(?i)(^|[-_. ])(gen|(generator|generare|gentest|valid)\w*)([-_. \d]|$)`)
	pupilsFolder      = regexp.MustCompile(`(?i)surse[-_ ]?(concurent|elev)[^/]*/`)
	fileName          = regexp.MustCompile(`(?i)([\pL\d%][\pL\d_%-]*)\.(in|out|ok)\b`)
	// In a source, v.in and v.out are a record's fields unless they end a string.
	quotedName = regexp.MustCompile(fileName.String() + `["']`)
	// A script or a format writes a test's name as %1.in, 3-sum.in or sum%d.in.
	testName = regexp.MustCompile(`%|^\d+(-|$)`)
)

func (y *Year) kindOf(f archive.File) kind {
	tests := numbered.Reader{Problem: &incoming.Problem{Options: y.options}}
	switch extension := incoming.ExtensionOf(f); {
	case strings.EqualFold(path.Base(f.Name), "rounds.xml"):
		return settings
	case tests.IsChecker(f):
		return checker
	case tests.IsSource(f) && !toolName.MatchString(incoming.StemOf(f)) && !pupilsFolder.MatchString(f.Name):
		return source
	case extension == ".bat":
		return script
	case document.IsDocumentName(f.Name) && !numbered.AffectsScores(f):
		return prose
	default:
		return other
	}
}

func (y *Year) readPapers(ctx context.Context) error {
	for _, f := range y.contents.Files {
		if kind := y.kindOf(f); kind != other {
			y.papers = append(y.papers, &paper{file: f, kind: kind})
		}
	}
	if len(y.papers) > mostPapers {
		return i18n.Fail("import.olympiad.many_documents", "most", mostPapers)
	}
	var readers errgroup.Group
	var done atomic.Int64
	readers.SetLimit(2)
	for _, d := range y.papers {
		readers.Go(func() error {
			y.read(ctx, d)
			y.options.Tell(i18n.Text("progress.documents", "done", done.Add(1), "total", len(y.papers)))
			return ctx.Err()
		})
	}
	if err := readers.Wait(); err != nil {
		return err
	}
	for _, d := range y.papers {
		if d.kind == settings {
			y.readRounds(d)
		} else if d.kind == source || d.isStatement {
			y.known = append(y.known, d.names...)
		}
	}
	y.known = slices.Compact(slices.Sorted(slices.Values(y.known)))
	return nil
}

func (y *Year) read(ctx context.Context, d *paper) {
	data, err := d.file.ReadAll(ctx, document.MaxSize)
	if err == nil {
		d.Document, err = document.Read(ctx, y.options.Judge, data)
	}
	if err == nil && max(len(d.Text), len(d.Markdown)/2) > int(longestText) {
		err = i18n.Fail("import.document.too_long", "most", longestText)
	}
	d.err = err
	if err != nil {
		d.Document = document.Document{}
	}
	mentions := fileName.FindAllStringSubmatch(d.Text, -1)
	if d.kind == source || d.kind == checker {
		mentions = quotedName.FindAllStringSubmatch(d.Text, -1)
		d.opensAnswer = readsOutputAndAnswer(d.Text)
	}
	if d.opensAnswer {
		d.kind = checker
	}
	written := map[string]bool{}
	for _, m := range mentions {
		if !strings.EqualFold(m[2], "in") && !testName.MatchString(m[1]) {
			written[fold(m[1])] = true
		}
	}
	for _, m := range mentions {
		// A checker need not read the input.
		if name := fold(m[1]); written[name] && (d.kind == checker || strings.EqualFold(m[2], "in")) {
			d.names, written[name] = append(d.names, name), false
		}
	}
	if d.kind == prose {
		d.Text = plaintext.PlainSpaces(d.Text)
		d.isEditorial = d.mayGiveSolution()
		if d.isCMSNote() {
			d.kind = cmsNote
		} else {
			d.isStatement = d.statesProblem()
		}
	}
}

var (
	lineComment  = regexp.MustCompile(`//.*`)
	writesOutput = regexp.MustCompile(`(?i)rewrite\s*\(|ofstream[^;]*\.out"|\.out"\s*,\s*("w|ios::out)`)
)

// readsOutputAndAnswer is false for a solution with which the jury also wrote the answers.
func readsOutputAndAnswer(source string) bool {
	source = strings.ToLower(lineComment.ReplaceAllString(source, ""))
	mentions := quotedName.FindAllStringSubmatch(source, -1)
	return !writesOutput.MatchString(source) && slices.ContainsFunc(mentions, func(answer []string) bool {
		return answer[2] == "ok" && slices.ContainsFunc(mentions, func(m []string) bool {
			return m[1] == answer[1] && m[2] == "out"
		})
	})
}

var (
	statementWord = regexp.MustCompile(`enun[tc]|subiect|statement|cerint`)
	editorialWord = regexp.MustCompile(`solut|descri|editorial|barem|rezolv|indicat|(^|[^a-z])(sol|ds|desc)([^a-z]|$)`)
	editorialText = regexp.MustCompile(`(?im)^\W*(descrierea?\s+(a\s+)?solu[tţț]i|solu[tţț]i[ea]\W*(\d\W*)?$)`)
	sections      = regexp.MustCompile(`(?is)date\s+de\s+intrare.*date\s+de\s+ie|\binput\b.*\boutput\b`)
)

// statesProblem reports whether a document is a statement. It goes by the text, or by the file's name if there is no
// text that can be read.
func (d *paper) statesProblem() bool {
	hasLimit := timeLabel.MatchString(d.Text)
	if len(d.names) > 0 && (hasLimit || sections.MatchString(d.Text)) {
		return true
	}
	isScan := incoming.ExtensionOf(d.file) == ".pdf" && strings.TrimSpace(d.Text) == ""
	isNamedSo := d.err != nil || isScan || statementWord.MatchString(fold(d.file.Name))
	return !d.isEditorial && (hasLimit || isNamedSo && incoming.ExtensionOf(d.file) != ".txt")
}

// mayGiveSolution reports whether pupils must not see a document, because a heading, its name or its folder's name
// calls it a solution. A whole statement is often filed with the solutions, so its folder does not count.
func (d *paper) mayGiveSolution() bool {
	if editorialText.MatchString(d.Text) {
		return true
	}
	for _, part := range slices.Backward(strings.Split(d.file.Name, "/")) {
		isEditorial, isStatement := editorialWord.MatchString(fold(part)), statementWord.MatchString(fold(part))
		isWhole := sections.MatchString(d.Text) && timeLabel.MatchString(d.Text)
		if isEditorial || isStatement || isWhole {
			return isEditorial && (!isStatement || part == path.Base(d.file.Name))
		}
	}
	return false
}
