package problems

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

func tagged(t *testing.T, tags string) fs.FS {
	t.Helper()
	return sample(t, "seed = 7", "tags = "+tags+"\nseed = 7")
}

func TestTagsAreTidiedAndChangeNoDigest(t *testing.T) {
	plain, longest := mustLoad(t, sample(t)), strings.Repeat("ș", 40)
	for tags, want := range map[string][]string{
		`[" arrays ", "grade 5", "arrays", 2026]`: {"arrays", "grade 5", "2026"},
		`["s\u0326iruri", "șiruri"]`:              {"șiruri"},
		`"arrays"`:                                {"arrays"},
		`[]`:                                      nil,
		fmt.Sprintf("[%q]", longest):              {longest},
		"[" + strings.Repeat("'a',", 20) + "]":    {"a"},
	} {
		p := mustLoad(t, tagged(t, tags))
		if !slices.Equal(p.Tags, want) {
			t.Errorf("%s gives %q", tags, p.Tags)
		}
		if p.Digest != plain.Digest {
			t.Errorf("%s changes the digest", tags)
		}
	}
}

func TestUnfitTagsAreRefusedWithTheirLine(t *testing.T) {
	for tags, want := range map[string]string{
		`["a", " "]`:                           "a tag is empty",
		`["a\nb"]`:                             `tag "a\nb" has a control character`,
		`["a\u202eb"]`:                         "control character",
		`[["a"]]`:                              "tags must be a plain list",
		"['" + strings.Repeat("a", 41) + "']":  "at most 40 characters",
		"[" + strings.Repeat("'a',", 21) + "]": "there are 21 tags; keep at most 20",
	} {
		_, err := Load(tagged(t, tags))
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "problem.toml:5: ") || !strings.Contains(got, want) {
			t.Errorf("%s: %v; want %s", tags, err, want)
		}
	}
}
