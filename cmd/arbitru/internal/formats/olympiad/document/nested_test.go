package document

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"arbitru/judge"
)

func nestedDoc(t *testing.T) []byte {
	data, err := os.ReadFile("testdata/nested.doc")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestATableInsideAnotherKeepsItsRows(t *testing.T) {
	if _, err := exec.LookPath(wv.Tool); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	local, err := judge.Open(judge.Config{Cache: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	d, err := Read(t.Context(), local, nestedDoc(t))
	if want := "| 2<br>3 | 21 | Grila este:<br>1 2 3<br>4 5 6<br>Suma este 21. |"; !strings.Contains(d.Markdown, want) {
		t.Errorf("got %q, %v", d.Markdown, err)
	}
}

func TestADamagedDocKeepsItsSize(t *testing.T) {
	whole, random := nestedDoc(t), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		damaged := bytes.Clone(whole)
		for range 20 {
			damaged[8+random.IntN(len(damaged)-8)] = byte(random.IntN(256))
		}
		if signed := signInnerCells(damaged); signed != nil && len(signed) != len(whole) {
			t.Fatalf("%d bytes became %d", len(whole), len(signed))
		}
	}
}
