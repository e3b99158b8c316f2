package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"arbitru/problems/units"
)

func open(t *testing.T, dir string) *Cache {
	c, err := Open(dir, 100*units.KiB)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func writing(text string, result error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, result)
	}
}

func TestADamagedFileIsNotUsed(t *testing.T) {
	c := open(t, t.TempDir())
	digest, err := c.Write(writing("54\n", nil))
	if err != nil {
		t.Fatal(err)
	}
	file, err := c.File(digest)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	// A power cut can leave a file with its name and without its content.
	path := c.path("files", string(digest))
	if err := errors.Join(os.Remove(path), os.WriteFile(path, []byte("5"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := c.File(digest); err == nil {
		t.Error("the damaged file was opened")
	}
	if content, _ := io.ReadAll(file.Content()); string(content) != "54\n" {
		t.Errorf("the file that was open now reads %q", content)
	}
}

func TestFailedWorkLeavesNothing(t *testing.T) {
	c, failure := open(t, t.TempDir()), errors.New("the generator failed")
	if _, err := c.Write(writing("half", failure)); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	for _, kind := range []string{"files", "drafts"} {
		if left, _ := os.ReadDir(c.path(kind, "")); len(left) > 0 {
			t.Errorf("%s holds %v", kind, left)
		}
	}
}

func TestOpenSweepsOnlyTheStagingFoldersOfTheDead(t *testing.T) {
	c := open(t, t.TempDir())
	living, errLiving := c.newStaging()
	dead := filepath.Join(c.stagingRoot(), "dead")
	errDead := os.Mkdir(dead, 0o700)
	if errLiving != nil || errDead != nil {
		t.Fatal(errLiving, errDead)
	}
	defer living.Remove()
	open(t, c.Dir())
	_, errLiving = os.Stat(living.path(""))
	if _, errDead = os.Stat(dead); errLiving != nil || errDead == nil {
		t.Errorf("living: %v; dead: %v", errLiving, errDead)
	}
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if KeyOf("ab", "c") == KeyOf("a", "bc") {
		t.Error("two lists have one key")
	}
}

func TestTheLeastRecentlyUsedGoFirst(t *testing.T) {
	c := open(t, t.TempDir())
	kept := func(digest Digest) bool {
		file, err := c.File(digest)
		if err == nil {
			file.Close()
		}
		return err == nil
	}
	var digests []Digest
	for _, letter := range []string{"a", "b", "c"} {
		digest, err := c.Write(writing(strings.Repeat(letter, 40<<10), nil))
		if err != nil {
			t.Fatal(err)
		}
		digests = append(digests, digest)
	}
	kept(digests[0])
	c.Close()
	if a, b, c := kept(digests[0]), kept(digests[1]), kept(digests[2]); !a || b || !c {
		t.Errorf("kept: %v %v %v", a, b, c)
	}
}

func TestStampsDoNotPileUp(t *testing.T) {
	c := open(t, t.TempDir())
	const files = 100
	for i := range files {
		digest, err := c.Write(writing(strings.Repeat("x", 4096+i), nil))
		if err != nil {
			t.Fatal(err)
		}
		file, err := c.File(digest)
		if err != nil {
			t.Fatal(err)
		}
		file.Close()
	}
	stamps := 0
	for range c.checked.Range {
		stamps++
	}
	if stamps > files/4 {
		t.Errorf("%d stamps are kept", stamps)
	}
}
