// Package plaintext reads text files as editors really save them, and makes
// untrusted text safe to show. It knows nothing of what the text means.
package plaintext

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	unicodes "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ErrBinary is Decode's answer to a file that is not text.
var ErrBinary = errors.New("it is a binary file, not text")

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8 with LF line ends and no byte order mark. It
// reads UTF-8, UTF-16 and UTF-32, and takes anything else for Windows-1250,
// the code page of Romanian Windows.
func Decode(data []byte) (string, error) {
	if from := encodingOf(data); from != nil {
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", ErrBinary
		}
	}
	// DOS editors end a file with Ctrl-Z.
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x1a")
	if looksBinary(text) {
		return "", ErrBinary
	}
	return lineEnds.Replace(text), nil
}

const utf8Mark = "\xef\xbb\xbf"

func encodingOf(data []byte) encoding.Encoding {
	switch wide := wideEncodingOf(data); {
	case wide != nil:
		return wide
	case utf8.Valid(data):
		return nil
	case bytes.HasPrefix(data, []byte(utf8Mark)):
		return unicodes.UTF8
	default:
		return charmap.Windows1250
	}
}

func wideEncodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), mostlyZeroAt(data, 1):
		return unicodes.UTF16(unicodes.LittleEndian, unicodes.UseBOM)
	case starts("\xfe\xff"), mostlyZeroAt(data, 0):
		return unicodes.UTF16(unicodes.BigEndian, unicodes.UseBOM)
	default:
		return nil
	}
}

// mostlyZeroAt spots UTF-16 without a mark: Latin text has a zero in every other byte.
func mostlyZeroAt(data []byte, offset int) bool {
	if len(data)%2 != 0 {
		return false
	}
	zeros := 0
	for i := 0; i < len(data); i += 2 {
		if data[i+offset] == 0 && data[i+1-offset] != 0 {
			zeros++
		}
	}
	return zeros*3 > len(data)
}

func looksBinary(text string) bool {
	controls := 0
	for _, b := range []byte(text) {
		if b == 0 {
			return true
		}
		if b < ' ' && b != '\x1b' && !unicode.IsSpace(rune(b)) {
			controls++
		}
	}
	return controls > 4 && controls*20 > len(text)
}

// Printable escapes everything in text that a terminal would obey or that
// would reorder a line, keeping line feeds and tabs.
func Printable(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n' || r == '\t':
			safe.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&safe, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}

// Unwrap is Decode for a file that will be written back: it changes no line end, and
// returns the byte order mark and the encoding (nil for UTF-8) that restore the file.
func Unwrap(data []byte) (mark, text string, from encoding.Encoding, err error) {
	if _, err := Decode(data); err != nil {
		return "", "", nil, err
	}
	little := unicodes.UTF16(unicodes.LittleEndian, unicodes.IgnoreBOM)
	big := unicodes.UTF16(unicodes.BigEndian, unicodes.IgnoreBOM)
	switch all := string(data); {
	case strings.HasPrefix(all, utf8Mark):
		return utf8Mark, all[len(utf8Mark):], nil, nil
	case strings.HasPrefix(all, "\xff\xfe"):
		mark, from = all[:2], little
	case strings.HasPrefix(all, "\xfe\xff"):
		mark, from = all[:2], big
	case mostlyZeroAt(data, 1):
		from = little
	case mostlyZeroAt(data, 0):
		from = big
	case utf8.Valid(data):
		return "", all, nil, nil
	default:
		from = charmap.Windows1250
	}
	text, err = from.NewDecoder().String(string(data[len(mark):]))
	return mark, text, from, err
}

// PlainSpaces replaces the no-break spaces that come with text pasted from a page.
func PlainSpaces(text string) string {
	return strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "").Replace(text)
}
