package units

import (
	"strings"
	"testing"
	"time"
)

func TestLimitsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]Bytes{
		"2048KB": 2 * MiB, "2 mb": 2 * MiB, "2\u00a0MiB": 2 * MiB, " 0,5 MB ": 512 * KiB, "010kb": 10 * KiB,
		"10240 B": 10 * KiB, "1.5G": 1536 * MiB, "0.125MB": 128 * KiB, "2048 kbytes": 2 * MiB,
	} {
		if got, err := ParseBytes(text); got != want || err != nil {
			t.Errorf("ParseBytes(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]time.Duration{
		"0.5s": 500, "0,5 s": 500, "500ms": 500, ".5 S": 500, "1 secundă": 1000, "0,05 sec.": 50, "1.250s": 1250, "2m": 120000,
	} {
		if got, err := ParseTime(text); got != want*time.Millisecond || err != nil {
			t.Errorf("ParseTime(%q) = %v, %v; want %d ms", text, got, err, want)
		}
	}
}

func TestBadLimitsNameTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"2048": `write "2048KB"`, "64": `write "64MB"`, "2,048 KB": "two ways", "2.048KB": "two ways", "0MB": "out of range",
		"-2MB": "not a positive", "": "not a positive", "2 TB": "unknown unit", "999999999999999GB": "out of range",
	} {
		if _, err := ParseBytes(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseBytes(%q): %v; want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{"0.5": `write "0.5s"`, "500": `write "500ms"`, "1,000 ms": "two ways", "0s": "out of range"} {
		if _, err := ParseTime(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseTime(%q): %v; want %q", text, err, want)
		}
	}
}

func TestSizesPrintWithoutRounding(t *testing.T) {
	for size, want := range map[Bytes]string{2 * MiB: "2048 KB", 64 * MiB: "64 MB", 10241: "10241 B"} {
		if size.String() != want {
			t.Errorf("got %v, want %s", size, want)
		}
	}
}

func TestElevenEqualSharesMakeOneHundred(t *testing.T) {
	var sum Points
	for range 11 {
		sum = sum.Add(Ratio(100, 11))
	}
	if sum.Exact() != "100" || sum.String() != "100" || Ratio(100, 11).String() != "9.09" || (Points{}).String() != "0" {
		t.Errorf("sum %s, share %s", sum.Exact(), Ratio(100, 11))
	}
}

func TestParsePoints(t *testing.T) {
	for text, want := range map[string]string{"5": "5", "2,5": "5/2", "0.10": "1/10", "100/11": "100/11", "010/4": "5/2"} {
		if got, err := ParsePoints(text); err != nil || got.Exact() != want {
			t.Errorf("ParsePoints(%q) = %s, %v; want %s", text, got.Exact(), err, want)
		}
	}
	for _, text := range []string{"", "-1", "1/0", "1e9", "NaN"} {
		if _, err := ParsePoints(text); err == nil {
			t.Errorf("ParsePoints(%q) succeeded", text)
		}
	}
}
