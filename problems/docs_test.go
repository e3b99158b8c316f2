package problems

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"arbitru/testgen"
)

func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile("../docs/" + page)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(text, -1) {
		blocks = append(blocks, string(match[1]))
	}
	if err != nil || len(blocks) < 2 {
		t.Fatalf("%s has %d examples (%v)", page, len(blocks), err)
	}
	return blocks
}

func TestExamplesInTheDocsLoad(t *testing.T) {
	for _, description := range codeBlocks(t, "input-descriptions.md", "describe") {
		if _, err := testgen.Parse(description); err != nil {
			t.Errorf("%v\n%s", err, description)
		}
	}
	blocks := codeBlocks(t, "problem-toml.md", "toml")
	heading, _, _ := strings.Cut(blocks[0], "[[tests]]")
	for _, text := range []string{blocks[0], blocks[0] + blocks[1], heading + blocks[2]} {
		p := mustLoad(t, fstest.MapFS{
			manifest: {Data: []byte(text)}, "examples/1.in": {}, "generators/worst.py": {}, "solutions/prefix.cpp": {}, "solutions/slow.cpp": {},
			"grader/grader.cpp": {}, "grader/sum.h": {}, "grader/grader.py": {}, "public/sum.cpp": {},
		})
		if !p.MaxScore.Equal(hundred) {
			t.Errorf("worth %v:\n%s", p.MaxScore, text)
		}
	}
}
