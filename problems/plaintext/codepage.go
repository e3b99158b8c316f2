package plaintext

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Kind is what the bytes of a text say of its encoding.
type Kind int

// The kinds. Whatever is not UTF-8 is taken for Windows-1250.
const (
	ASCII Kind = iota
	UTF8
	CodePage
)

// KindOf reads a text to its end, or to the first byte that is not UTF-8.
func KindOf(text io.Reader) Kind {
	kind := ASCII
	for reader := bufio.NewReaderSize(text, 64<<10); ; {
		switch r, size, err := reader.ReadRune(); {
		case err != nil:
			return kind
		case size > 1:
			kind = UTF8
		case r == utf8.RuneError:
			return CodePage
		}
	}
}

// FromCodePage turns Windows-1250 into UTF-8.
func FromCodePage(data []byte) []byte {
	text, _ := charmap.Windows1250.NewDecoder().Bytes(data) // every byte decodes
	return text
}

// ToCodePage turns UTF-8 into Windows-1250, which has ș and ț only with a cedilla, and ? for any letter that it lacks.
func ToCodePage(text []byte) []byte {
	cedillas := map[rune]rune{'ș': 'ş', 'Ș': 'Ş', 'ț': 'ţ', 'Ț': 'Ţ'}
	data := make([]byte, 0, len(text))
	for _, r := range string(text) {
		b, known := charmap.Windows1250.EncodeRune(r)
		if cedilla, has := cedillas[r]; !known && has {
			b, _ = charmap.Windows1250.EncodeRune(cedilla)
		} else if !known {
			b = '?'
		}
		data = append(data, b)
	}
	return data
}
