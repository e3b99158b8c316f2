package lint

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers lists the application's folders. Each may import only those that come before it.
var layers = []string{
	"background", "delimited", "disk", "highlight", "names", "outputs", "throttle", "i18n", "archive", "submitted",
	"store", "judging", "problem", "formats", "bank", "school", "grading", "report", "terminal", "web", "lint",
}

func layerOf(path string) int {
	folder, _, _ := strings.Cut(path, "/")
	return slices.Index(layers, folder)
}

func checkImports(t *testing.T, path string) error {
	own := layerOf(strings.TrimPrefix(path, "../"))
	if own < 0 {
		t.Errorf("%s has no place among the layers", path)
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
	if err != nil {
		return err
	}
	for _, spec := range file.Imports {
		imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "arbitru/cmd/arbitru/internal/")
		if ours && layerOf(imported) > own {
			t.Errorf("%s imports %s, which comes after it", path, imported)
		}
	}
	return nil
}

func TestImportsRunOneWay(t *testing.T) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return checkImports(t, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
