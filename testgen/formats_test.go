package testgen

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

type format struct {
	name, text     string
	valid, invalid []string
}

func readFormats(t testing.TB) (formats []format) {
	archive, err := txtar.ParseFile("testdata/formats.txtar")
	if err != nil || len(archive.Files) != 30 {
		t.Fatalf("the thirty formats cannot be read: %v", err)
	}
	for _, file := range archive.Files {
		f := format{name: file.Name}
		for line := range strings.Lines(string(file.Data)) {
			switch sign, rest, _ := strings.Cut(strings.TrimSpace(line), " "); sign {
			case "+":
				f.valid = append(f.valid, rest)
			case "-":
				f.invalid = append(f.invalid, rest)
			default:
				f.text += line
			}
		}
		formats = append(formats, f)
	}
	return formats
}

// typed reads an input whose lines end in semicolons.
func typed(input string) *strings.Reader {
	return strings.NewReader(strings.ReplaceAll(input, ";", "\n") + "\n")
}

func TestRealFormatsAreStatedExactly(t *testing.T) {
	for _, f := range readFormats(t) {
		d := mustParse(t, f.text)
		for _, input := range f.valid {
			if _, err := d.Validate(typed(input)); err != nil {
				t.Errorf("%s: %q: %v", f.name, input, err)
			}
		}
		for _, line := range f.invalid {
			input, reason, _ := strings.Cut(line, " => ")
			if _, err := d.Validate(typed(input)); !strings.Contains(fmt.Sprint(err), reason) {
				t.Errorf("%s: %q: got %v, want %q", f.name, input, err, reason)
			}
		}
	}
}

// smaller has the same formats at a size that is quick to test.
var smaller = strings.NewReplacer("10^5", "150", "10^4", "20", "50000", "90", "5000", "90", "1500", "9", "4000", "40",
	"1000", "30", "175", "12", "9999", "99")

func TestRealFormatsAreCoveredSampledAndShrunk(t *testing.T) {
	for _, f := range readFormats(t) {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			d := mustParse(t, smaller.Replace(f.text))
			reached := map[string]bool{}
			for seed, c := range d.Cover(30) {
				var input bytes.Buffer
				if err := d.Draw(&input, c, int64(seed), 0); err != nil {
					t.Fatalf("%s: %v", c.Name.Clauses(), err)
				}
				report, err := d.Validate(&input)
				if err != nil {
					t.Fatalf("%s: %v", c.Name.Clauses(), err)
				}
				for _, bound := range report.Bounds {
					reached[bound.Name.Clauses()] = reached[bound.Name.Clauses()] || bound.Reached
				}
			}
			for bound, is := range reached {
				if !is {
					t.Errorf("no test reaches %s", bound)
				}
			}
			var sample bytes.Buffer
			if err := d.Draw(&sample, Case{Size: 8}, 1, 0); err != nil {
				t.Fatal(err)
			}
			shrunk, err := d.Shrink(t.Context(), sample.Bytes(), func(input []byte) (bool, error) {
				return crc32.ChecksumIEEE(input)%3 == 0, nil
			})
			if _, invalid := d.Validate(bytes.NewReader(shrunk)); err != nil || invalid != nil {
				t.Errorf("shrinking gives %q: %v, %v", shrunk, err, invalid)
			}
		})
	}
}
