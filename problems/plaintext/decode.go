package plaintext

import (
	"bytes"
	"errors"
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
	_, text, _, err := Unwrap(data)
	// DOS editors end a file with Ctrl-Z.
	text = strings.TrimRight(strings.TrimLeft(text, "\ufeff"), "\x1a")
	if !utf8.ValidString(text) {
		text = string([]rune(text)) // a mark promised UTF-8, so each stray byte becomes U+FFFD
	}
	return lineEnds.Replace(text), err
}

// Unwrap is Decode for a file that will be written back: it changes no line end, and
// returns the byte order mark and the encoding (nil for UTF-8) that restore the file.
func Unwrap(data []byte) (mark, text string, from encoding.Encoding, err error) {
	mark, from = encodingOf(data)
	text = string(data[len(mark):])
	if from != nil {
		text, err = from.NewDecoder().String(text)
	}
	if err != nil || looksBinary(strings.TrimRight(text, "\x1a")) {
		return "", "", nil, ErrBinary
	}
	return mark, text, from, nil
}

// encodingOf alone decides how a file is encoded; from is nil for UTF-8.
// unicode.BOMOverride would not do: it knows no UTF-32, and does not tell what it found.
func encodingOf(data []byte) (mark string, from encoding.Encoding) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	little := unicodes.UTF16(unicodes.LittleEndian, unicodes.IgnoreBOM)
	big := unicodes.UTF16(unicodes.BigEndian, unicodes.IgnoreBOM)
	switch {
	case starts("\xef\xbb\xbf"):
		return string(data[:3]), nil
	case starts("\xff\xfe\x00\x00"):
		return string(data[:4]), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return string(data[:4]), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"):
		return string(data[:2]), little
	case starts("\xfe\xff"):
		return string(data[:2]), big
	case mostlyZeroAt(data, 1):
		return "", little
	case mostlyZeroAt(data, 0):
		return "", big
	case utf8.Valid(data):
		return "", nil
	default:
		return "", charmap.Windows1250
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
