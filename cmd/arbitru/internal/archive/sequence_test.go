package archive

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"testing"

	"github.com/mholt/archives"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// tarOf gives each regular file the content "x". One that claims a Size ends the tar.
func tarOf(t *testing.T, headers ...tar.Header) string {
	var data bytes.Buffer
	w := tar.NewWriter(&data)
	for _, header := range headers {
		if header.Size > 0 {
			must(t, w.WriteHeader(&header))
			return data.String()
		}
		if header.Typeflag == 0 {
			header.Size = 1
		}
		must(t, w.WriteHeader(&header))
		_, err := w.Write([]byte("x")[:header.Size])
		must(t, err)
	}
	must(t, w.Close())
	return data.String()
}

func compressed(t *testing.T, by archives.Compressor, data string) string {
	var packed bytes.Buffer
	w, err := by.OpenWriter(&packed)
	must(t, err)
	_, err = w.Write([]byte(data))
	must(t, err, w.Close())
	return packed.String()
}

// rarOf stores files in RAR 2.9's format, since no free program writes one.
func rarOf(t *testing.T, flags uint16, namesAndContents ...string) string {
	block := func(kind byte, flags uint16, fields ...any) string {
		var body bytes.Buffer
		for _, field := range fields {
			must(t, binary.Write(&body, binary.LittleEndian, field))
		}
		header := binary.LittleEndian.AppendUint16([]byte{kind}, flags)
		header = append(binary.LittleEndian.AppendUint16(header, uint16(7+body.Len())), body.Bytes()...)
		return string(binary.LittleEndian.AppendUint16(nil, uint16(crc32.ChecksumIEEE(header)))) + string(header)
	}
	const mainBlock, fileBlock, endBlock, hasData, windows, version, stored = 0x73, 0x74, 0x7b, 0x8000, 2, 29, 0x30
	data := "Rar!\x1a\x07\x00" + block(mainBlock, 0, [6]byte{})
	for i := 0; i < len(namesAndContents); i += 2 {
		name, content := []byte(namesAndContents[i]), []byte(namesAndContents[i+1])
		size := uint32(len(content))
		data += block(fileBlock, hasData|flags, size, size, byte(windows), crc32.ChecksumIEEE(content), uint32(0),
			[]byte{version, stored}, uint16(len(name)), uint32(0), name, [8]byte{}) + string(content)
	}
	return data + block(endBlock, 0)
}

func fixture(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return string(data)
}

func TestTarListsOnlyWhatIsSafe(t *testing.T) {
	plain := tarOf(t,
		tar.Header{Name: "./top/", Typeflag: tar.TypeDir}, tar.Header{Name: "./top/a"}, tar.Header{Name: "top/._a"},
		tar.Header{Name: "../up"}, tar.Header{Name: "/root"}, tar.Header{Name: "top/pipe", Typeflag: tar.TypeFifo},
		tar.Header{Name: "./top/hard", Typeflag: tar.TypeLink, Linkname: "./top/a"},
		tar.Header{Name: "top/soft", Typeflag: tar.TypeSymlink, Linkname: "a"},
		tar.Header{Name: "top/out", Typeflag: tar.TypeSymlink, Linkname: "../../top/a"},
		tar.Header{Name: "top/absolute", Typeflag: tar.TypeLink, Linkname: "/top/a"},
	)
	forms := []string{plain}
	for _, by := range []archives.Compressor{archives.Gz{}, archives.Bz2{}, archives.Xz{}, archives.Zstd{}} {
		forms = append(forms, compressed(t, by, plain))
	}
	for _, data := range forms {
		a, err := openData(t, data, DefaultLimits())
		must(t, err)
		wantListing(t, a, "top/a=x", "top/hard=x", "top/soft=x",
			"../up: its path leads outside", "/root: its path leads outside", "top/pipe: it is not a regular file",
			"top/out: "+i18n.English(linkOutside), "top/absolute: "+i18n.English(linkOutside))
	}
}

func TestA7zInsideARAR(t *testing.T) {
	data := rarOf(t, 0, `..\up`, "x", "in.7z", fixture(t, "solid.7z"), "top\\Ionu\xee", "I")
	outer, err := openData(t, data, DefaultLimits())
	must(t, err)
	inner, err := outer.OpenNested(t.Context(), outer.Files[0])
	must(t, err)
	wantListing(t, inner, "top/a=A", "top/b=B", "top/c=B", "top/out: "+i18n.English(linkOutside))
	outer.Files = outer.Files[1:]
	wantListing(t, outer, "top/Ionuț=I", "../up: its path leads outside")
}

func TestSequenceRefusals(t *testing.T) {
	const rarLocked = 0x404
	limits := DefaultLimits()
	limits.Entries, limits.FileSize, limits.TotalSize, limits.BombSize = 10, 8, 12, units.KiB
	roomy := limits
	roomy.FileSize, roomy.TotalSize = units.KiB, units.KiB
	many := func(count, nameLength int) (headers []tar.Header) {
		for i := range count {
			headers = append(headers, tar.Header{Name: fmt.Sprintf("%0*d", nameLength, i)})
		}
		return headers
	}
	one := tarOf(t, many(1, 1)...)
	gzipped := compressed(t, archives.Gz{}, one)
	for name, c := range map[string]struct {
		data   string
		limits Limits
		want   string
	}{
		"entries":         {tarOf(t, many(11, 2)...), limits, "more than 10 files"},
		"names":           {tarOf(t, many(3, 500_000)...), limits, "list of files is longer"},
		"one size":        {rarOf(t, 0, "a", "123456789"), limits, "larger than 8"},
		"all sizes":       {rarOf(t, 0, "a", "1234567", "b", "1234567"), limits, "add up to more than"},
		"a bomb":          {tarOf(t, tar.Header{Name: "._junk", Size: 1 << 40}), limits, "bomb"},
		"endless padding": {compressed(t, archives.Bz2{}, one+strings.Repeat("\x00", 1<<20)), limits, "damaged"},
		"cut short":       {one[:512], limits, "damaged"},
		"gzip's checksum": {gzipped[:len(gzipped)-8] + "12345678", limits, "damaged"},
		"7z's checksum":   {strings.Replace(fixture(t, "stored.7z"), "plain", "PLAIN", 1), roomy, "damaged"},
		"RAR's checksum":  {strings.Replace(rarOf(t, 0, "a", "plain"), "plain", "PLAIN", 1), limits, "damaged"},
		"no tar":          {compressed(t, archives.Gz{}, "text"), limits, "one compressed file"},
		"locked 7z":       {fixture(t, "locked.7z"), limits, "password"},
		"locked names":    {fixture(t, "locked-names.7z"), limits, "password"},
		"locked RAR":      {rarOf(t, rarLocked, "a", "x"), limits, "password"},
	} {
		if _, err := openData(t, c.data, c.limits); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestADamagedSequenceCostsTheOthersNothing(t *testing.T) {
	good := rarOf(t, 0, "a", strings.Repeat("x", 500))
	damaged := strings.Replace(good, "xxx", "yyy", 1)
	limits := DefaultLimits()
	limits.TotalSize = units.Bytes(2*len(good) + 600)
	a, err := openData(t, pack(t, file("1.rar", damaged), file("2.rar", good)), limits)
	must(t, err)
	if _, err := a.OpenNested(t.Context(), a.Files[0]); !errors.Is(err, errDamaged) {
		t.Error(err)
	}
	_, err = a.OpenNested(t.Context(), a.Files[1])
	must(t, err)
}

func TestAnOversizedFileOfASequenceIsPassedOver(t *testing.T) {
	limits := DefaultLimits()
	limits.FileSize, limits.SkipOversized = 4, true
	a, err := openData(t, rarOf(t, 0, "b.c", "B", "film", "12345", "a.c", "A"), limits)
	must(t, err)
	wantListing(t, a, "a.c=A", "b.c=B", "film: "+i18n.English(TooLarge))
}

func TestAPieceOfASplitArchiveIsNotCalledDamaged(t *testing.T) {
	whole, err := os.ReadFile("testdata/solid.7z")
	must(t, err)
	for _, c := range []struct {
		name string
		data []byte
		want error
	}{
		{"vol.7z.001", whole[:100], errVolume}, {"vol.7z.002", whole[100:], errVolume}, {"vol.7z.001", whole, nil},
		{"vol.zip.001", []byte("PK\x03\x04 and so on"), errVolume}, {"VOL.Z01", []byte("PK\x07\x08"), errVolume},
		{"vol.7z", whole[:100], errDamaged},
	} {
		a, err := Read(t.Context(), c.name, c.data, DefaultLimits())
		if !errors.Is(err, c.want) {
			t.Errorf("%s of %d bytes: got %v, want %v", c.name, len(c.data), err, c.want)
		} else if err == nil {
			must(t, a.Close())
		}
	}
}
