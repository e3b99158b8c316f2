package plaintext

import (
	"io"
	"strings"
	"testing"
)

func TestALineFeedIsLackingExactlyWhereCopyAddsOne(t *testing.T) {
	long := strings.Repeat("a", 9001)
	for text, want := range map[string]string{
		"": "", "a": "a", "a\n": "a\n", "a\r": "a\n", "a\r\nb": "a\nb", "a \t": "a \t", "a\n ": "a\n ",
		"a\x1a": "a", "a\r\n\x1a\x1a": "a\n", "\xef\xbb\xbf": "", "\xe3": "\xe3", long: long, long + "\n": long + "\n",
		"\xff\xfea\x00": "a", "\xff\xfea\x00\n\x00": "a\n", "\xfe\xff\x01\x0a": "Ċ",
		"\xff\xfe" + strings.Repeat("a\x00", 9001) + "\n\x00": long + "\n",
	} {
		var ended, unended strings.Builder
		_ = Copy(&ended, strings.NewReader(text), false)
		_ = CopyUnended(&unended, strings.NewReader(text))
		lacks, err := LacksLineFeed(io.NewSectionReader(strings.NewReader(text), 0, int64(len(text))))
		if err != nil || unended.String() != want || lacks != (ended.String() != want) {
			t.Errorf("%.20q is copied as %.20q, and lacks is %t (%v)", text, unended.String(), lacks, err)
		}
	}
}
