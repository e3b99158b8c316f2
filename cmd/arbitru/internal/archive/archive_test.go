package archive

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// A zipEntry is stored as it is, with whatever its header claims.
type zipEntry struct {
	zip.FileHeader
	content string
}

func file(name, content string) zipEntry {
	size := uint64(len(content))
	return zipEntry{zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE([]byte(content)), CompressedSize64: size, UncompressedSize64: size}, content}
}

func (e zipEntry) with(change func(*zip.FileHeader)) zipEntry {
	change(&e.FileHeader)
	return e
}

func link(name, target string) zipEntry {
	return file(name, target).with(func(h *zip.FileHeader) { h.SetMode(fs.ModeSymlink | 0o777) })
}

func claiming(name string, size units.Bytes) zipEntry {
	return file(name, "x").with(func(h *zip.FileHeader) { h.UncompressedSize64 = uint64(size) })
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func pack(t testing.TB, entries ...zipEntry) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for _, e := range entries {
		to, err := w.CreateRaw(&e.FileHeader)
		must(t, err)
		_, err = to.Write([]byte(e.content))
		must(t, err)
	}
	must(t, w.Close())
	return data.String()
}

func openData(t *testing.T, data string, limits Limits) (*Archive, error) {
	t.Helper()
	location := filepath.Join(t.TempDir(), "given.zip")
	must(t, os.WriteFile(location, []byte(data), 0o644))
	a, err := Open(t.Context(), location, limits)
	if err == nil {
		t.Cleanup(func() { a.Close() })
	}
	return a, err
}

func openZip(t *testing.T, entries ...zipEntry) *Archive {
	t.Helper()
	a, err := openData(t, pack(t, entries...), DefaultLimits())
	must(t, err)
	return a
}

func wantListing(t *testing.T, a *Archive, want ...string) {
	t.Helper()
	var got []string
	for _, f := range a.Files {
		data, err := f.ReadAll(t.Context(), units.KiB)
		must(t, err)
		got = append(got, f.Name+"="+string(data))
	}
	for _, skipped := range a.Skipped {
		got = append(got, skipped.Name+": "+i18n.English(skipped.Reason))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestZipListsOnlyWhatIsSafe(t *testing.T) {
	a := openZip(t,
		file("top/", ""), file(`top\in\`, ""), file(`top\in\b`, "B"), file("./top//in/a", "A"), file("top/in/a", "again"),
		file("__MACOSX/top/._a", "j"), file("top/.DS_Store", "j"), file("top/.git/config", "j"),
		file("../up", "x"), file("/root", "x"), file(`C:\drive`, "x"), file(`top\..\..\up`, "x"),
		link("top/in/c", "../in/b"), link("top/out", "../../secret"), link("top/absolute", "/in/b"), link("top/loop", "loop"),
		file("top/locked", "x").with(func(h *zip.FileHeader) { h.Flags = encryptedFlag }),
		file("top/odd", "x").with(func(h *zip.FileHeader) { h.Method = 9 }),
	)
	wantListing(t, a, "top/in/a=A", "top/in/b=B", "top/in/c=B",
		"../up: its path leads outside", "/root: its path leads outside", `C:\drive: its path leads outside`, `top\..\..\up: its path leads outside`,
		"top/locked: it is locked with a password; unpack the zip first", "top/odd: it is packed by an unusual method (9); unpack the zip first",
		"top/out: "+i18n.English(linkOutside), "top/absolute: "+i18n.English(linkOutside), "top/loop: "+i18n.English(linkOutside), "top/in/a: another file has the same name")
	if a.Top != "top/in/" || a.Name != "given" {
		t.Errorf("the top of %q is %q", a.Name, a.Top)
	}
}

func TestFolderListsOnlyWhatIsSafe(t *testing.T) {
	outside := t.TempDir()
	dir, when := outside+"/given", time.Date(2020, 3, 4, 5, 6, 7, 0, time.UTC)
	must(t, os.MkdirAll(dir+"/a", 0o755), os.MkdirAll(dir+"/__MACOSX", 0o755), os.WriteFile(dir+"/__MACOSX/x", nil, 0o644),
		os.WriteFile(outside+"/secret", nil, 0o644), os.WriteFile(dir+"/a/1", []byte("A"), 0o644), os.Chtimes(dir+"/a/1", when, when),
		os.WriteFile(dir+"/Ionu\xee", []byte("I"), 0o644), os.Symlink("a", dir+"/b"), os.Symlink("..", dir+"/a/up"),
		os.Symlink("../secret", dir+"/out"), os.Symlink(outside, dir+"/outer"), syscall.Mkfifo(dir+"/pipe", 0o644))
	a, err := Open(t.Context(), dir, DefaultLimits())
	must(t, err)
	defer a.Close()
	wantListing(t, a, "Ionuț=I", "a/1=A", "b/1=A", "a/up: it is a link to a folder that holds it", "b/up: it is a link to a folder that holds it",
		"out: "+i18n.English(linkOutside), "outer: "+i18n.English(linkOutside), "pipe: it is not a regular file")
	if !a.Files[1].Modified.Equal(when) || a.Top != "" {
		t.Errorf("modified at %v, under %q", a.Files[1].Modified, a.Top)
	}
	must(t, os.WriteFile(dir+"/a/1", []byte("longer"), 0o644))
	if _, err := a.Files[1].ReadAll(t.Context(), units.KiB); !errors.Is(err, ErrUnreadable) {
		t.Errorf("a file that grew: %v", err)
	}
	limits := DefaultLimits()
	limits.Entries = 8
	if _, err := Open(t.Context(), dir, limits); !errors.Is(err, ErrLimit) {
		t.Errorf("too many entries: %v", err)
	}
}

func TestNamesAreDecoded(t *testing.T) {
	romanian := []string{"Ștefan Țăranu", "Ionuț", "Pîrvu", "Pășan", "Mădălina", "Brânză", "Înălțimi", "Ioniță/șir.cpp", "Szőke Ágnes"}
	cedillas := strings.NewReplacer("ș", "ş", "Ș", "Ş", "ț", "ţ", "Ț", "Ţ")
	written := map[string]string{"S\u0326tefan Bra\u0302nza\u0306": "Ștefan Brânză", "Țăranu": "Țăranu", "Иван": "Иван"}
	for page, names := range map[*charmap.Charmap][]string{charmap.CodePage852: romanian, charmap.CodePage437: {"René Müller", "Pârvu", "Pîrvu"}} {
		for _, name := range names {
			legacy, err := page.NewEncoder().String(cedillas.Replace(name))
			must(t, err)
			written[legacy] = name
		}
	}
	for name, want := range written {
		wantListing(t, openZip(t, file(name, "")), want+"=")
	}
	wantListing(t, openZip(t, file("?ir", "").with(func(h *zip.FileHeader) {
		h.Extra = append(binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, 9, 0, 1}, crc32.ChecksumIEEE([]byte(h.Name))), "șir"...)
	})), "șir=")
}

func TestANameInAnotherCodePageIsRefused(t *testing.T) {
	a := openZip(t, file("Ionu\xfe/a.cpp", ""), file("Ionu\xee/a.cpp", ""))
	if len(a.Files) != 1 || a.Files[0].Name != "Ionuț/a.cpp" || len(a.Skipped) != 1 ||
		!strings.Contains(fmt.Sprint(a.Skipped), "Ionu?/a.cpp") || !strings.Contains(fmt.Sprint(a.Skipped), "archive.other_code_page") {
		t.Errorf("read %+v, and skipped %+v", a.Files, a.Skipped)
	}
}

func TestRefusals(t *testing.T) {
	small := DefaultLimits()
	small.Entries = 100
	many := func(count, nameLength int, size units.Bytes) (entries []zipEntry) {
		for i := range count {
			entries = append(entries, claiming(fmt.Sprintf("%0*d", nameLength, i), size))
		}
		return entries
	}
	whole := pack(t, file("a", "text"))
	for want, data := range map[string]string{
		"more than 100 files":     pack(t, many(101, 3, 1)...),
		"list of files is longer": pack(t, many(50, 60_000, 1)...),
		"larger than 1024 MB":     pack(t, claiming("a", -1)),
		"add up to more than":     pack(t, many(17, 3, units.GiB)...),
		"looks like a zip bomb":   pack(t, many(5, 3, units.GiB)...),
		"its files overlap":       pack(t, file("a", "x").with(func(h *zip.FileHeader) { h.CompressedSize64 = 9999 })),
		"damaged or incomplete":   whole[:len(whole)-10],
		"the archive is damaged":  "Rar!\x1a\x07\x00 and no more",
		"it is not a zip":         "",
	} {
		if _, err := openData(t, data, small); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestContentIsChecked(t *testing.T) {
	a := openZip(t, file("a", "longer than it claims").with(func(h *zip.FileHeader) { h.UncompressedSize64 = 2 }),
		file("b", "text").with(func(h *zip.FileHeader) { h.CRC32++ }))
	for _, f := range a.Files {
		if _, err := f.ReadAll(t.Context(), units.KiB); !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: %v", f.Name, err)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := a.Files[1].ReadAll(ended, units.KiB); !errors.Is(err, context.Canceled) {
		t.Errorf("after the end: %v", err)
	}
}

func TestABadNestedZipCostsTheOthersNothing(t *testing.T) {
	good := pack(t, file("main.cpp", "M"))
	limits := DefaultLimits()
	limits.Nesting, limits.TotalSize = 1, 4*units.KiB
	a, err := openData(t, pack(t, file("1.zip", "PK broken"), file("2.zip", pack(t, claiming("a", 4*units.KiB))),
		file("3.ZIP", good), file("4.zip", pack(t, file("deep.zip", good)))), limits)
	must(t, err)
	for i, want := range []string{"damaged", "add up to more than"} {
		if _, err := a.OpenNested(t.Context(), a.Files[i]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	third, err := a.OpenNested(t.Context(), a.Files[2])
	must(t, err)
	wantListing(t, third, "main.cpp=M")
	fourth, err := a.OpenNested(t.Context(), a.Files[3])
	must(t, err)
	if _, err := fourth.OpenNested(t.Context(), fourth.Files[0]); !errors.Is(err, ErrLimit) || !a.Files[2].IsZip() {
		t.Errorf("too deep: %v", err)
	}
}

func TestOversizedFilesAreSkippedOnlyIfAsked(t *testing.T) {
	data := pack(t, file("a.c", "A"), claiming("bomb.zip", 10*units.GiB), claiming("video.mp4", 20*units.GiB))
	limits := DefaultLimits()
	if _, err := openData(t, data, limits); !errors.Is(err, ErrLimit) {
		t.Errorf("by default: %v", err)
	}
	limits.SkipOversized = true
	a, err := openData(t, data, limits)
	must(t, err)
	wantListing(t, a, "a.c=A", "bomb.zip: "+i18n.English(TooLarge), "video.mp4: "+i18n.English(TooLarge))
}

func FuzzZip(f *testing.F) {
	f.Add([]byte(pack(f, file("a/b", "B"), link("c", "a/b"), file("\xc7\xad", ""))))
	f.Fuzz(func(t *testing.T, data []byte) {
		a := &Archive{budget: &budget{Limits: DefaultLimits()}}
		if a.listZip(bytes.NewReader(data), int64(len(data))) != nil {
			return
		}
		for _, f := range a.Files {
			content, _ := f.ReadAll(t.Context(), units.MiB)
			if !fs.ValidPath(f.Name) || !strings.HasPrefix(f.Name, a.Top) || units.Bytes(len(content)) > f.Size {
				t.Errorf("%q under %q has %d of %d bytes", f.Name, a.Top, len(content), f.Size)
			}
		}
	})
}
