package problems

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/problems/plaintext"
)

//go:embed gladiatori gondola split
var builtins embed.FS

// Builtins lists the names of the built-in problems in alphabetical order.
func Builtins() []string {
	entries, _ := builtins.ReadDir(".") // embedded, so it cannot fail
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Open loads a built-in problem by its name, or a problem on disk by the path
// of its folder or its problem.toml. A built-in name wins over a folder of that
// name, which "./NAME" reaches. No link in a folder can lead outside it.
func Open(nameOrPath string) (*Problem, error) {
	if slices.Contains(Builtins(), nameOrPath) {
		folder, err := fs.Sub(builtins, nameOrPath)
		if err != nil {
			return nil, err
		}
		return Load(folder)
	}
	dir, err := folderOf(nameOrPath)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot open the problem folder: %w", err)
	}
	problem, err := Load(root.FS())
	if err != nil {
		root.Close()
		return nil, err
	}
	problem.Dir, problem.closer = dir, root
	return problem, nil
}

func folderOf(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("unknown problem %q; name a built-in (%s) or a problem folder", path, strings.Join(Builtins(), ", "))
	case err != nil:
		return "", fmt.Errorf("cannot open the problem folder: %w", err)
	case info.IsDir():
	case filepath.Base(path) == manifest:
		path = filepath.Dir(path)
	default:
		return "", fmt.Errorf("%q is a file, not a problem; name a built-in (%s) or a folder that holds %s", path, strings.Join(Builtins(), ", "), manifest)
	}
	return filepath.Abs(path)
}

// Statements returns the Markdown of each statement.LANGUAGE.md by its language,
// and that of a plain statement.md under "".
func (p *Problem) Statements() (map[string]string, error) {
	names, err := fs.Glob(p.FS, "statement*.md")
	if err != nil {
		return nil, err
	}
	statements := map[string]string{}
	for _, name := range names {
		language, ok := strings.CutPrefix(strings.TrimSuffix(name, "md"), "statement.")
		if !ok {
			continue
		}
		data, err := readSmall(p.FS, name)
		if err == nil {
			statements[strings.TrimSuffix(language, ".")], err = plaintext.Decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", plaintext.Printable(name), err)
		}
	}
	return statements, nil
}
