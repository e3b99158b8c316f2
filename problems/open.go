package problems

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/plaintext"
)

// Open loads a built-in problem's newest edition by its name, or a problem on disk
// by the path of its folder or its problem.toml. A built-in name wins over a folder
// of that name, which "./NAME" reaches. No link in a folder can lead outside it.
func Open(nameOrPath string) (*Problem, error) {
	if slices.Contains(Builtins(), nameOrPath) {
		return OpenBuiltin(nameOrPath, Edition(nameOrPath), 0)
	}
	dir, err := folderOf(nameOrPath)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, message.Wrap(err, message.With("loader.cannot_open", "cause", err))
	}
	problem, err := Load(root.FS())
	if err != nil {
		root.Close()
		return nil, err
	}
	problem.Dir = dir
	problem.closer = root
	return problem, nil
}

func folderOf(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", message.NewError("loader.unknown_problem",
			"name", strconv.Quote(path), "names", strings.Join(Builtins(), ", "))
	case err != nil:
		return "", message.Wrap(err, message.With("loader.cannot_open", "cause", err))
	case info.IsDir():
	case filepath.Base(path) == manifest:
		path = filepath.Dir(path)
	default:
		return "", message.NewError("loader.file_as_problem",
			"name", strconv.Quote(path), "names", strings.Join(Builtins(), ", "), "file", manifest)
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
			return nil, message.NewError("loader.in_file", "file", name, "why", err)
		}
	}
	return statements, nil
}
