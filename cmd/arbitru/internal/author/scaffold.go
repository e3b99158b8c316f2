// Package author holds the problem setter's tools: a new folder, the checks of
// verify, the search for a failing input, and the measuring of limits. It
// returns findings and prints nothing.
package author

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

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

// Scaffold fills dir with a copy of from or, if that is nil, with a small
// working problem of a task type. After a failure dir is as it was.
func Scaffold(dir string, from fs.FS, task problems.TaskType) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	existed := !errors.Is(err, fs.ErrNotExist)
	if existed && (err != nil || len(entries) > 0) {
		return ErrNotEmpty
	}
	fill := func(text []byte) []byte { return text }
	if from == nil {
		from, _ = fs.Sub(templates, "templates/"+string(task)) // the name is valid
		fill = func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("NAME"), []byte(nameFor(dir))) }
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
		err = copyFile(from, names[i], dir, fill)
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

func copyFile(from fs.FS, name, dir string, fill func([]byte) []byte) error {
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, fill(data), 0o666)
}
