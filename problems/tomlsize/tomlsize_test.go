package tomlsize

import (
	"fmt"
	"strings"
	"testing"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	const test, inlineTest = "[[tests]]\nwith = '%d'\npoints = 1\n", "{with = '%d', points = 1, groups = ['a']},"
	inlineTests := "tests = [" + numbered(inlineTest, 10_000) + "]\n"
	for name, c := range map[string]struct{ text, want string }{
		"most tests":        {numbered(test, 10_000), "<nil>"},
		"most inline tests": {inlineTests + numbered("[[groups]]\nname = '%d'\n", 2_000), "<nil>"},
		"bad syntax":        {"a = [", "<nil>"},
		"keys":              {numbered("k%d = 1\n", 60_000), "2001: the file has more than 2000 different keys"},
		"tables":            {numbered("[k%d]\n", 60_000), "2000 different keys"},
		"inline keys":       {"\na = {" + numbered("k%d = 1,", 60_000) + "z = 1}", "2: the file has more than 2000"},
		"repeated keys":     {strings.Repeat("[[a]]\n"+numbered("k%d = 1\n", 1_000), 201), "200000 keys"},
		"list of tables":    {numbered(test, 60_000), "30000 tables"},
		"inline tables":     {"a = [" + strings.Repeat("{},", 60_000) + "]", "30000 tables"},
		"both kinds":        {inlineTests + strings.Repeat("[[a]]\n", 10_000), "write the { } as [[tables]]"},
		"dots":              {strings.Repeat("a.", 60_000) + "a = 1", "16 deep"},
		"brackets":          {"a = " + strings.Repeat("[", 17) + strings.Repeat("]", 17), "16 deep"},
		"long key":          {"[" + strings.Repeat("a", 201) + "]", "200 bytes"},
	} {
		line, err := Check([]byte(c.text), nil)
		if got := fmt.Sprintf("%d: %v", line, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
