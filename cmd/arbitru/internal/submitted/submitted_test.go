package submitted

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/bundle"
)

// byExtension knows C, a language of one file, and any bundle.
func byExtension(s judge.Source) (string, error) {
	if id := map[string]string{".c": "c", ".pl": "perl", ".zip": "c"}[path.Ext(s.Name)]; id != "" {
		return id, nil
	}
	return "", errors.New("no source")
}

func zipped(t *testing.T, pairs ...string) []bundle.File {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for pair := range slices.Chunk(pairs, 2) {
		entry, err := w.Create(pair[0])
		if err == nil {
			_, err = entry.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return []bundle.File{{Name: "work.zip", Data: data.Bytes()}}
}

func TestLoose(t *testing.T) {
	const main = "#include \"a.h\"\nint main() {}"
	var many []string
	for i := range bundle.MaxFiles + 1 {
		many = append(many, fmt.Sprint(i, ".h"), "")
	}
	huge := strings.Repeat(" ", int(bundle.MaxSize))
	for want, given := range map[string][]bundle.File{
		"main.zip[a.h main.c]": zipped(t, "bin/main.c", main, "bin/a.h", "",
			"bin/obj/b.c", main, "bin/a.exe", huge+huge),
		"b.zip[a.h b.c]":      append(zipped(t, "a.h", ""), bundle.File{Name: "b.c", Data: []byte(main)}),
		"a.c[a.c] b.pl[b.pl]": zipped(t, "a.c", main, "b.pl", "1;", "__MACOSX/._a.c", "", "notes.txt", ""),

		"a submission may have at most 100 files":                  zipped(t, many...),
		"the files of a submission may have at most 4 MB together": zipped(t, "a.c", main, "a.h", huge),
		"there is no source among the files":                       zipped(t, "a.h", "", "a.exe", ""),
		"the file ../a.h cannot be read":                           zipped(t, "a.c", main, "../a.h", ""),

		"hand in one archive, not several": append(zipped(t, "a.c", main), zipped(t, "a.h", "")...),
		"the file work.zip cannot be read": {{Name: "work.zip", Data: []byte(main)}},
	} {
		sources, err := Reader{Identify: byExtension}.Loose(t.Context(), given)
		got := []string{i18n.English(Why(err))}
		for _, s := range sources {
			var names []string
			for _, file := range bundle.Texts(s.Name, s.Data) {
				names = append(names, file.Name)
			}
			got = append(got, fmt.Sprint(s.Name)+fmt.Sprint(names))
		}
		if got, _, _ := strings.Cut(strings.TrimSpace(strings.Join(got, " ")), ":"); got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
}

func TestWhyADamagedArchiveIsRefusedReadsInRomanian(t *testing.T) {
	damaged := []bundle.File{{Name: "tema.zip", Data: []byte("int main() {}")}}
	_, err := Reader{Identify: byExtension}.Loose(t.Context(), damaged)
	if romanian := i18n.In("ro").Sentence(Why(err)); !strings.Contains(romanian, "arhiv") {
		t.Errorf("got %q", romanian)
	}
}
