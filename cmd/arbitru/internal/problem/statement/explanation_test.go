package statement

import (
	"strings"
	"testing"
)

func TestOnlyALastSectionExplainsTheExamples(t *testing.T) {
	for _, c := range []struct{ before, explanation string }{
		{"# T\n\n## Cerința\n\na\n\n", "## Explicație\n\nwhy\n\n### Primul exemplu\n\nwhy\n"},
		{"a\n\n", "## Explanation\n\nwhy\n"},
		{"a\r\n\r\n", "## EXPLICAŢII\r\n\r\nwhy\r\n"},
		{"## Explanation\n\nwhy\n\n## Scoring\n\na\n", ""},
		{"## Example\n\n### Explanation\n\nwhy\n", ""},
		{"a\n\n```\n## Explanation\n```\n", ""},
		{"a\n\n##\n", ""},
	} {
		whole := c.before + c.explanation
		if before, explanation := CutExplanation(whole); before != c.before || explanation != c.explanation {
			t.Errorf("%q is cut into %q and %q", whole, before, explanation)
		}
		page, err := Render(whole, "/")
		if err != nil || strings.Count(string(page.Explanation), "why") != strings.Count(c.explanation, "why") ||
			strings.Count(string(page.HTML), "why") != strings.Count(c.before, "why") {
			t.Errorf("%q gives %+v, %v", whole, page, err)
		}
	}
}
