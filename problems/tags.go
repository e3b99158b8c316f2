package problems

import (
	"fmt"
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
		t.Fail("tags", "loader.too_many_tags", "count", len(tags), "most", mostTags)
		return
	}
	for _, tag := range tags {
		switch tag = norm.NFC.String(strings.TrimSpace(tag)); {
		case tag == "":
			t.Fail("tags", "loader.empty_tag")
		case strings.ContainsFunc(tag, isInvisible):
			t.Fail("tags", "loader.invisible_tag", "tag", fmt.Sprintf("%.50q", tag))
		case utf8.RuneCountInString(tag) > longestTag:
			t.Fail("tags", "loader.long_tag", "tag", fmt.Sprintf("%.50q", tag), "count", longestTag)
		case !slices.Contains(l.Tags, tag):
			l.Tags = append(l.Tags, tag)
		}
	}
}
