package disk

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func TestTwoWritersOfOneFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "marks.csv")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	err := Replace(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "slower")
		return errors.Join(err, Replace(path, CopyOf(strings.NewReader("quicker"))))
	})
	if got, _ := os.ReadFile(path); err != nil || string(got) != "slower" {
		t.Fatalf("%q, %v", got, err)
	}
	left, _ := os.ReadDir(folder)
	if info, _ := os.Stat(path); len(left) != 1 || info.Mode() != 0o600 {
		t.Errorf("the folder holds %v, or the file's mode changed", left)
	}
}

func TestCopiesKeptAtOnceAllSurvive(t *testing.T) {
	const copies = 16
	path := filepath.Join(t.TempDir(), "Grades.csv.orig")
	var keepers sync.WaitGroup
	for i := range copies {
		keepers.Go(func() {
			if err := Keep(path, fmt.Append(nil, i)); err != nil {
				t.Error(err)
			}
		})
	}
	keepers.Wait()
	names, _ := filepath.Glob(path + "*")
	kept := map[string]bool{}
	for _, name := range names {
		data, _ := os.ReadFile(name)
		kept[string(data)] = true
	}
	if len(kept) != copies || kept[""] {
		t.Errorf("%q hold %v", names, kept)
	}
}
