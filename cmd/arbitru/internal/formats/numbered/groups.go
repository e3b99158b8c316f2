package numbered

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
)

// ApplyGroupsOption makes the groups of --groups, if it was given.
func (p Reader) ApplyGroupsOption() error {
	if p.Options.Groups == "" {
		return nil
	}
	if len(p.Groups) > 0 {
		return i18n.Fail("import.numbered.own_groups")
	}
	listed := map[*incoming.Test]bool{}
	for i, written := range strings.Split(strings.Trim(p.Options.Groups, "; "), ";") {
		tests, err := p.TestsListed(written, ",")
		if err != nil {
			return i18n.Fail("import.numbered.bad_groups", "why", err)
		}
		for _, t := range tests {
			if listed[t] {
				return i18n.Fail("import.numbered.grouped_twice", "test", t.ID)
			}
			listed[t], t.Example = true, false
		}
		// A single test needs no group, as it would score the same in one.
		if len(tests) > 1 {
			p.AddGroup(incoming.Group{Name: strconv.Itoa(i + 1), Rule: "sum"}, tests)
		}
	}
	return nil
}

// TestsListed reads a list such as "1-3,5".
func (p Reader) TestsListed(list, separator string) (tests []*incoming.Test, err error) {
	ids, err := NumbersListed(list, separator)
	for _, id := range ids {
		at, found := slices.BinarySearchFunc(p.Tests, id, func(t *incoming.Test, id int) int { return t.ID - id })
		if !found {
			return nil, i18n.Fail("import.numbered.no_such_test", "test", id)
		}
		tests = append(tests, p.Tests[at])
	}
	if err == nil && len(tests) == 0 {
		err = i18n.Fail("import.numbered.empty_group")
	}
	return tests, err
}

var numberOrRange = regexp.MustCompile(`^(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?$`)

// NumbersListed reads a list of numbers and ranges.
func NumbersListed(list, separator string) (numbers []int, err error) {
	for item := range strings.SplitSeq(list, separator) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		match := numberOrRange.FindStringSubmatch(item)
		if match == nil {
			return nil, i18n.Fail("import.numbered.not_a_range", "item", i18n.Clip(item))
		}
		first, _ := strconv.Atoi(match[1]) // the pattern admits only digits
		last, err := strconv.Atoi(match[2])
		if err != nil {
			last = first
		}
		if last < first || len(numbers)+last-first >= incoming.MaxTests {
			return nil, i18n.Fail("import.numbered.bad_range", "item", i18n.Clip(item))
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}
