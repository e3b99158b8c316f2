package bundle

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files reads pairs of name and text.
func files(pairs ...string) (all []File) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, File{pair[0], []byte(pair[1])})
	}
	return all
}

func TestTheSameFilesGiveTheSameBytes(t *testing.T) {
	name, data, err := Program{Files: files("tema/main.c", "m", "tema/lib/ș.h", "h")}.Pack()
	_, moved, _ := Program{Files: files("lib/ș.h", "h", "main.c", "m")}.Pack()
	if err != nil || name != "main.zip" || !bytes.Equal(data, moved) || !Is(data) || IsOutputs(data) {
		t.Fatalf("%s: %v\n%q\n%q", name, err, data, moved)
	}
	// Stored sources are matched by these bytes.
	if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != "660c2feab177fdc1" {
		t.Errorf("the digest is %s", got)
	}
	got, err := Files(data)
	if diff := cmp.Diff(files("lib/ș.h", "h", "main.c", "m"), got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if plain, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil || len(plain.File) != 2 {
		t.Errorf("it is no ordinary zip: %v", err)
	}
	if name, data, _ := (Program{Files: files("tema/a.c", "m")}).Pack(); name != "a.c" || string(data) != "m" {
		t.Errorf("one file became %s: %q", name, data)
	}
}

func TestRefusals(t *testing.T) {
	var many []File
	for i := range MaxFiles + 1 {
		many = append(many, File{Name: fmt.Sprint(i, ".c")})
	}
	if _, _, err := (Program{Files: many[1:]}).Pack(); err != nil {
		t.Errorf("%d files: %v", MaxFiles, err)
	}
	for want, given := range map[string][]File{
		"at most 100 files":       many,
		"at most 4 MB":            files("a.c", strings.Repeat("x", int(MaxSize)), "b.c", "x"),
		"two files are named a.H": files("a.h", "", "a.H", ""),
		"two files are named a.c": files("a.c", "", "a.c/b.c", ""),
		"cannot be named ../a.h":  files("a.c", "", "../a.h", ""),
	} {
		_, _, err := Program{Files: given}.Pack()
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDamageIsNoPanic(t *testing.T) {
	_, data, _ := Program{Files: files("a.c", "first", "b.c", "second")}.Pack()
	refused := 0
	for i := range data {
		damaged := bytes.Clone(data)
		damaged[i] ^= 0xff
		if _, err := Files(damaged); err != nil {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func TestOutputs(t *testing.T) {
	data, err := PackOutputs(files("teste/1.OUT", "a", "2.out.txt", "b", "1.in", "", "main.cpp", ""))
	got, _ := Files(data)
	if diff := cmp.Diff(files("1.out", "a", "2.out", "b"), got); err != nil || diff != "" || !IsOutputs(data) {
		t.Error(err, diff)
	}
	for want, given := range map[string][]File{
		"there is no .out file":     files("1.txt", "a"),
		"two files are named 1.out": files("old/1.out", "a", "new/1.out", "b"),
	} {
		if _, err := PackOutputs(given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
