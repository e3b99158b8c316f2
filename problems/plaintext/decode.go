package plaintext

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	unicodes "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrBinary is the answer to a file that is not text in one of the encodings that are read.
var ErrBinary = errors.New("it is a binary file, not text in UTF-8, Windows-1250 or UTF-16 with a byte order mark")

// endOfFile is Ctrl-Z, with which DOS editors end a file.
const endOfFile = "\x1a"

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8, with LF line ends and no byte order mark. A mark says that data is UTF-8 or UTF-16.
// Without one it is UTF-8 if it can be, and otherwise Windows-1250, the code page of Romanian Windows.
func Decode(data []byte) (string, error) {
	text, err := decode(data)
	text = strings.TrimRight(strings.TrimLeft(text, "\ufeff"), endOfFile)
	if !utf8.ValidString(text) {
		text = string([]rune(text)) // a mark promised UTF-8, so each stray byte becomes U+FFFD
	}
	return lineEnds.Replace(text), err
}

func decode(data []byte) (string, error) {
	var unmarked transform.Transformer = transform.Nop
	if !utf8.Valid(data) {
		unmarked = charmap.Windows1250.NewDecoder()
	}
	text, _, err := transform.String(unicodes.BOMOverride(unmarked), string(data))
	if err != nil || looksBinary(strings.TrimRight(text, endOfFile)) {
		return "", ErrBinary
	}
	return text, nil
}

// Unwrap is Decode for a file that will be written back. It changes no line end, and also returns
// the byte order mark and the encoding (nil for UTF-8) with which the text becomes the same file again.
func Unwrap(data []byte) (mark, text string, from encoding.Encoding, err error) {
	if text, err = decode(data); err != nil {
		return "", "", nil, err
	}
	for mark, from := range marks {
		if strings.HasPrefix(string(data), mark) {
			return mark, text, from, nil
		}
	}
	if utf8.Valid(data) {
		return "", text, nil, nil
	}
	return "", text, charmap.Windows1250, nil
}

// marks gives the encoding that each byte order mark stands for.
var marks = map[string]encoding.Encoding{
	"\xef\xbb\xbf": nil,
	"\xff\xfe":     unicodes.UTF16(unicodes.LittleEndian, unicodes.IgnoreBOM),
	"\xfe\xff":     unicodes.UTF16(unicodes.BigEndian, unicodes.IgnoreBOM),
}

// looksBinary reports whether a text has a zero byte, or more control characters than an editor would leave.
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
