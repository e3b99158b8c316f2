package strengthen

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

// A small input is kept as a file, which a teacher can read and which no change to the description touches.
const (
	largestFile = 4 << 10
	filesFolder = "found"
)

// foundBefore counts the small tests that earlier runs added.
func (b *baseline) foundBefore() (count int) {
	for _, test := range b.scored {
		count += oneIf(strings.HasPrefix(test.InputFile, filesFolder))
	}
	return count
}

// freeName finds a path for a new input. The usual one is found/N.in. The other is for a problem that has a file
// named found, or a pattern that would list the input a second time.
func (a *addition) freeName() string {
	for n := 1; ; n++ {
		usual := fmt.Sprintf("%s/%d.in", filesFolder, n)
		other := fmt.Sprintf("%s-%d/tests/input", filesFolder, n)
		for _, name := range []string{usual, other} {
			if a.isTaken(name) {
				break
			}
			if a.canBeFolder(path.Dir(name)) && !a.isListed(name) {
				return name
			}
		}
	}
}

// isTaken reports whether an input has this name already, or a file beside it could be taken for its answer.
func (a *addition) isTaken(name string) bool {
	alike, _ := fs.Glob(a.tools.Problem.FS, strings.TrimSuffix(name, ".in")+"*") // the pattern is valid
	return a.Files[name] != nil || len(alike) > 0
}

func (a *addition) canBeFolder(name string) bool {
	info, err := fs.Stat(a.tools.Problem.FS, name)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir()
}

// isListed reports whether the files of some [[tests]] block would match a name.
func (a *addition) isListed(name string) bool {
	matches := func(pattern string) bool {
		matched, _ := path.Match(path.Clean(pattern), name) // the problem has loaded, so its patterns are valid
		return matched
	}
	return slices.ContainsFunc(a.manifest.All("tests"), func(block *manifest.Table) bool {
		return slices.ContainsFunc(block.Texts("files"), matches)
	})
}

// load loads the problem as it would be with the change so far.
func (a *addition) load() (err error) {
	a.Files[manifest.Name] = a.manifest.Bytes()
	changed := fstest.MapFS{}
	for name, data := range a.Files {
		changed[name] = &fstest.MapFile{Data: data}
	}
	if a.Problem, err = problems.Load(overlay{a.tools.Problem.FS, changed}); err != nil {
		return &failure{i18n.Text("strengthen.would_not_load", "why", err), err}
	}
	a.Problem.Name = a.tools.Problem.Name
	return nil
}

// An overlay is a folder with some files replaced or added.
type overlay struct {
	under fs.FS
	over  fstest.MapFS
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.over[name] == nil {
		if file, err := o.under.Open(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return o.over.Open(name)
}
