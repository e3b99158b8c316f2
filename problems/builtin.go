package problems

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"arbitru/judge/message"
)

//go:embed gladiatori gondola split
var builtins embed.FS

// editions/NAME/N.toml is the problem.toml that a built-in problem had in its edition N. Assignments
// name these editions, so the files never change. The newest edition is the problem's own folder.
//
//go:embed editions
var editions embed.FS

// Builtins lists the names of the built-in problems in alphabetical order.
func Builtins() []string {
	entries, _ := builtins.ReadDir(".") // embedded, so it cannot fail
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Edition is the number of a built-in problem's newest edition. It starts at 0, and rises
// whenever the problem's tests change. It is 0 for any other name.
func Edition(name string) int64 {
	older, _ := editions.ReadDir("editions/" + name) // a problem that never changed has no such folder
	return int64(len(older))
}

// OpenBuiltin loads one edition of a built-in problem, with its random tests drawn from seed, or from
// the problem's own if that is 0. The seed is written in the problem.toml of FS, so a copy of FS
// has the same tests, and FS is as secret as the seed.
func OpenBuiltin(name string, edition, seed int64) (*Problem, error) {
	switch {
	case !slices.Contains(Builtins(), name):
		return nil, message.NewError("loader.unknown_builtin",
			"name", strconv.Quote(name), "names", strings.Join(Builtins(), ", "))
	case edition < 0 || edition > Edition(name):
		return nil, message.NewError("loader.unknown_edition",
			"name", name, "newest", Edition(name), "edition", edition)
	case seed < 0:
		return nil, message.NewError("loader.negative_seed", "name", name)
	}
	own, _ := fs.Sub(builtins, name) // the name is valid
	folder, err := copyOf(own)
	if err != nil {
		return nil, err
	}
	if edition < Edition(name) {
		folder[manifest].Data, err = editions.ReadFile(fmt.Sprintf("editions/%s/%d.toml", name, edition))
		if err != nil {
			return nil, err
		}
	}
	return LoadSeeded(folder, seed)
}

// LoadSeeded is Load for a small folder that states no seed. Unless seed is 0, it writes that in a copy's problem.toml.
func LoadSeeded(original fs.FS, seed int64) (*Problem, error) {
	folder, err := copyOf(original)
	if err != nil {
		return nil, err
	}
	if settings := folder[manifest]; settings != nil && seed != 0 {
		// The top of the file is outside every table.
		settings.Data = fmt.Appendf(nil, "seed = %d\n%s", seed, settings.Data)
	}
	return Load(folder)
}

// copyOf reads a problem's files into memory, so that its problem.toml can be replaced.
func copyOf(original fs.FS) (fstest.MapFS, error) {
	folder := fstest.MapFS{}
	err := fs.WalkDir(original, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(original, file)
		folder[file] = &fstest.MapFile{Data: data, Mode: 0o444}
		return err
	})
	return folder, err
}
