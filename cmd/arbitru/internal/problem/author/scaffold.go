// Package author holds the problem setter's tools: a new folder, the checks of
// verify, the search for a failing input, and the measuring of limits. It
// returns findings and prints nothing.
package author

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

// templates has a folder for each task type.
//
//go:embed templates
var templates embed.FS

var notInNames = regexp.MustCompile(`[^a-z0-9_]+`)

// nameFor makes a problem's name of its folder's: "Șiruri 2" becomes "siruri-2".
func nameFor(dir string) string {
	const longest = 60
	bare := regexp.MustCompile(`\pM`).ReplaceAllString(norm.NFD.String(filepath.Base(dir)), "")
	name := notInNames.ReplaceAllString(strings.ToLower(bare), "-")
	if name = strings.Trim(name[:min(len(name), longest)], "-_"); name == "" {
		return "problem"
	}
	return name
}

// ErrNotEmpty is the answer for a folder that already holds something.
var ErrNotEmpty = errors.New("it exists and is not an empty folder")

// Scaffold fills dir with a small working problem of a task type. After a failure dir is as it was.
func Scaffold(dir string, task problems.TaskType) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	template, _ := fs.Sub(templates, "templates/"+string(task)) // the name is valid
	return fillFolder(dir, template, func(_ string, data []byte) []byte {
		return bytes.ReplaceAll(data, []byte("NAME"), []byte(nameFor(dir)))
	})
}

// Copy fills dir with a problem's files, under a new seed. After a failure dir is as it was.
func Copy(dir string, original *problems.Problem) error {
	settings, err := manifest.Read(original.FS)
	if err != nil {
		return err
	}
	Reseed(settings, original)
	return fillFolder(dir, original.FS, func(name string, data []byte) []byte {
		if name == manifest.Name {
			return settings.Bytes()
		}
		return data
	})
}

// Reseed gives the settings of a copy random tests that no one can work out from the original's.
// The original is nil for a problem that starts from nothing.
func Reseed(settings *manifest.Manifest, original *problems.Problem) {
	if original == nil || !listsOutputs(original) {
		settings.Set("", "seed", rand.Int64())
	}
}

// listsOutputs reports whether a solution is a folder of outputs, which answer only the inputs of today's seed.
// Nothing is lost by keeping that seed, since pupils download an output task's inputs.
func listsOutputs(p *problems.Problem) bool {
	if p.Task.Type != problems.OutputTask {
		return false
	}
	return slices.ContainsFunc(p.Solutions, func(solution problems.Solution) bool {
		info, err := fs.Stat(p.FS, solution.File)
		return err == nil && info.IsDir()
	})
}

// A rewriter gives what to write in place of a file's content.
type rewriter func(name string, data []byte) []byte

func fillFolder(dir string, from fs.FS, rewrite rewriter) error {
	entries, err := os.ReadDir(dir)
	existed := !errors.Is(err, fs.ErrNotExist)
	if existed && (err != nil || len(entries) > 0) {
		return ErrNotEmpty
	}
	// The list is made first, in case dir lies inside from.
	var names []string
	err = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	for i := 0; err == nil && i < len(names); i++ {
		err = copyFile(from, names[i], dir, rewrite)
	}
	if err != nil {
		made, _ := os.ReadDir(dir)
		for _, entry := range made {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
		if !existed {
			os.Remove(dir)
		}
	}
	return err
}

func copyFile(from fs.FS, name, dir string, rewrite rewriter) error {
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, rewrite(name, data), 0o666)
}
