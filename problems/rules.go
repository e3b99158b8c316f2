package problems

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"arbitru/problems/internal/tomlfile"
)

// Rules say what a submission may be written in, and what it may not use. They bind submissions only: the problem's
// own programs are free of them, and so is the model while it writes the answers.
type Rules struct {
	// Languages holds the ids of the only languages that are taken, or is nil for all. An id covers its dialects.
	Languages []string
	// Forbid holds the names that a source may not have in its code.
	Forbid []string
}

// Digest is "" if there are no rules. The order in which they are written does not change it.
func (r Rules) Digest() string {
	if r.Languages == nil && r.Forbid == nil {
		return ""
	}
	sorted := func(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), " ") }
	return digestOf(sorted(r.Languages), sorted(r.Forbid))
}

const maxRules = 200 // in each list

var (
	languageID = regexp.MustCompile(`^[\w+#.-]{1,40}$`)
	plainName  = regexp.MustCompile(`^[\pL_][\pL\d_]{0,63}$`)
	headerName = regexp.MustCompile(`^[\w/+]{1,60}\.h$`)
	// nameWithin finds "sort" in "std::sort", "a.sort()" and "<sort>".
	nameWithin = regexp.MustCompile(`^(?:\w*(?:\.|::)|<)*([A-Za-z_]\w{0,63}(?:\.h)?)(?:\(\)|>)?$`)
)

func (l *loader) readRules(t tomlfile.Table) {
	rules := &l.Task.Rules
	rules.Languages = l.ruleList(t, "languages")
	if t.Has("languages") && rules.Languages == nil {
		t.Fail("languages", "loader.no_languages")
	}
	for _, id := range rules.Languages {
		if !languageID.MatchString(id) {
			t.Fail("languages", "loader.bad_language", "written", fmt.Sprintf("%.40q", id))
		}
	}
	rules.Forbid = l.ruleList(t, "forbid")
	for _, name := range rules.Forbid {
		if plainName.MatchString(name) || headerName.MatchString(name) {
			continue
		}
		if meant := nameWithin.FindStringSubmatch(name); meant != nil {
			t.Fail("forbid", "loader.qualified_name", "written", fmt.Sprintf("%.70q", name), "name", meant[1])
		} else {
			t.Fail("forbid", "loader.bad_forbidden", "written", fmt.Sprintf("%.70q", name))
		}
	}
}

// ruleList reads a list of words, and keeps each once.
func (l *loader) ruleList(t tomlfile.Table, key string) (words []string) {
	written := t.Scalars(key)
	if len(written) > maxRules {
		t.Fail(key, "loader.too_many_rules", "key", key, "most", maxRules)
		return nil
	}
	if len(written) > 0 && l.Task.Type == OutputTask {
		t.Fail(key, "loader.output_rules", "key", key)
	}
	for _, word := range written {
		if word = strings.TrimSpace(word); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
