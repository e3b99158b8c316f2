package plaintext

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecode(t *testing.T) {
	for name, data := range map[string]string{
		"clean":             "a=1 //ă\nb\n",
		"BOM and CRLF":      "\xef\xbb\xbfa=1 //ă\r\nb\r\n",
		"CR":                "a=1 //ă\rb\r",
		"Windows-1250, DOS": "a=1 //\xe3\r\nb\r\n\x1a",
		"UTF-16LE":          "\xff\xfea\x00=\x001\x00 \x00/\x00/\x00\x03\x01\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE":          "\xfe\xff\x00a\x00=\x001\x00 \x00/\x00/\x01\x03\x00\n\x00b\x00\n",
	} {
		if got, err := Decode([]byte(data)); got != "a=1 //ă\nb\n" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestUnwrapKeepsWhatRestoresTheFile(t *testing.T) {
	for _, data := range []string{
		"ă\r", "\ufeffă\r", "\xe3\r", "\xfe\xff\x01\x03\x00\r", "\xff\xfe\x03\x01\r\x00",
	} {
		mark, text, from, err := Unwrap([]byte(data))
		restored := text
		if from != nil {
			restored, err = from.NewEncoder().String(text)
		}
		if text != "ă\r" || mark+restored != data || err != nil {
			t.Errorf("%q: got %q in %v, %v", data, text, from, err)
		}
	}
}

func TestDecodeRefusesBinaries(t *testing.T) {
	for _, data := range []string{"\x7fELF\x02\x01\x01\x00\x00\x00", "PK\x03\x04\x14\x00", "\x01\x02\x03\x04\x05\x06"} {
		if _, err := Decode([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func TestOtherEncodingsAreRefusedAndNotMisread(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-16LE, no mark": "5\x00\n\x00",
		"UTF-16BE, no mark": "\x005\x00\n",
		"UTF-32LE":          "\xff\xfe\x00\x005\x00\x00\x00",
		"UTF-32BE":          "\x00\x00\xfe\xff\x00\x00\x005",
	} {
		if _, err := Decode([]byte(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("Decode of %s: %v", name, err)
		}
		if err := Copy(io.Discard, strings.NewReader(data), false); !errors.Is(err, ErrBinary) {
			t.Errorf("Copy of %s: %v", name, err)
		}
	}
}

func TestPrintable(t *testing.T) {
	got := Printable("ș\t\x1b[2J\r\x9b\u009b\u202e\n")
	if want := "ș\t" + `\x1b[2J\x0d\x9b\u009b\u202e` + "\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCopy(t *testing.T) {
	for _, c := range []struct{ text, kept, trimmed string }{
		{"", "", ""},
		{"1 2\n3\n", "1 2\n3\n", "1 2\n3\n"},
		{"\xef\xbb\xbf1 2 \r\n\r\n 3\t\r\r\n\r\n\x1a", "1 2 \n\n 3\t\n\n", "1 2\n\n 3\n"},
		{"1\r\r2 ", "1\n\n2 \n", "1\n\n2\n"},
		{"\xff\xfe1\x00\r\x00\n\x00\x03\x01", "1\nă\n", "1\nă\n"},
		{"a\x00b", "a\x00b\n", "a\x00b\n"},
		{"\xe3\n", "\xe3\n", "\xe3\n"},
	} {
		for trim, want := range map[bool]string{false: c.kept, true: c.trimmed} {
			var got strings.Builder
			if err := Copy(&got, iotest.OneByteReader(strings.NewReader(c.text)), trim); err != nil || got.String() != want {
				t.Errorf("Copy(%q, %v) = %q, %v; want %q", c.text, trim, got.String(), err, want)
			}
		}
	}
}
