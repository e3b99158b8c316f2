package problems

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func (l *loader) readTags() {
	const mostTags, longestTag = 20, 40
	t := l.top
	tags := t.Scalars("tags")
	if len(tags) > mostTags {
		t.Fail("tags", "there are %d tags; keep at most %d", len(tags), mostTags)
		return
	}
	for _, tag := range tags {
		switch tag = norm.NFC.String(strings.TrimSpace(tag)); {
		case tag == "":
			t.Fail("tags", "a tag is empty; remove it")
		case strings.ContainsFunc(tag, isInvisible):
			t.Fail("tags", "tag %.50q has a control character; write it as one line of plain text", tag)
		case utf8.RuneCountInString(tag) > longestTag:
			t.Fail("tags", "tag %.50q is too long; use at most %d characters", tag, longestTag)
		case !slices.Contains(l.Tags, tag):
			l.Tags = append(l.Tags, tag)
		}
	}
}
