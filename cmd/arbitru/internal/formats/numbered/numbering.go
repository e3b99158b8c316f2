package numbered

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// A numberedName is a test's file name taken apart: "3-covor" is test 3 of covor.
type numberedName struct {
	key, name string
	id        int
}

// A numbering is one way to read the names of all the tests.
type numbering struct {
	tests     []numberedName // in order
	name      string         // the one that most of them carry, or ""
	fromNames bool           // or else the ids are positions, from 0
	pattern   *regexp.Regexp
}

const idSyntax = `(?P<id>\d{1,9})`

var (
	numberFirst = regexp.MustCompile(`^` + idSyntax + `(?:[-_. ]+(?P<name>.*)|(?P<name>\D.*))?$`)
	digitInName = regexp.MustCompile(`^\d+\pL+$`)
	numberLast  = regexp.MustCompile(`^(?P<name>.*?)[-_. ]*` + idSyntax + `$`)
)

func split(pattern *regexp.Regexp, key string) (numberedName, bool) {
	if !pattern.MatchString(key) {
		return numberedName{}, false
	}
	id, err := strconv.Atoi(pattern.ReplaceAllString(key, "$id"))
	return numberedName{key, pattern.ReplaceAllString(key, "$name"), id}, err == nil
}

// fits says whether key is named like the tests, so that it must be one of them.
func (n numbering) fits(key string) bool {
	if !n.fromNames {
		return false
	}
	test, ok := split(n.pattern, key)
	return ok && test.name == n.name
}

// after reads names as the given one followed by a number, since in "sir21" the problem may be sir2.
func after(name string) *regexp.Regexp {
	literal := regexp.QuoteMeta(strings.ToValidUTF8(name, ""))
	return regexp.MustCompile(`^(?P<name>` + literal + `)[-_. ]*` + idSyntax + `$`)
}

func numberBy(pattern *regexp.Regexp, keys []string) (n numbering, ok bool) {
	n = numbering{fromNames: true, pattern: pattern}
	counts, ids := map[string]int{}, map[int]bool{}
	for _, key := range keys {
		test, matches := split(pattern, key)
		if !matches || ids[test.id] {
			return n, false
		}
		counts[test.name]++
		if counts[test.name]*2 > len(keys) {
			n.name = test.name
		}
		n.tests, ids[test.id] = append(n.tests, test), true
	}
	slices.SortFunc(n.tests, func(a, b numberedName) int { return a.id - b.id })
	return n, len(keys) > 0
}

func (p Reader) numberTests(keys []string, byBytes bool) (numbering, error) {
	chosen := strings.ToLower(strings.TrimSuffix(p.Options.IO, ".in"))
	if p.Hints.OneProblem || differBySubtask(keys) {
		return byPosition(keys, byBytes), nil
	}
	families := byFamily(keys)
	if len(families) > 1 && families[chosen] != nil {
		keys = families[chosen]
	} else if len(families) > 1 && chosen == "" {
		return numbering{}, i18n.Fail("import.numbered.several_problems",
			"names", incoming.ListNames(slices.Sorted(maps.Keys(families))))
	}
	// If there is only one test, a digit such as the 3 of 3secv is part of its name, and not its number.
	if len(keys) == 1 && digitInName.MatchString(keys[0]) {
		return numbering{tests: []numberedName{{key: keys[0], id: 1}}, name: keys[0]}, nil
	}
	// Evaluators leave a covor.in behind, beside 0-covor.in and the rest.
	withoutLeftovers := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return families[key] != nil })
	for _, pattern := range []*regexp.Regexp{after(chosen), after(p.FolderName()), numberFirst, numberLast} {
		if n, ok := numberBy(pattern, withoutLeftovers); ok {
			return n.withDigitInName(withoutLeftovers), nil
		}
	}
	if !byBytes {
		if n, strays, ok := withoutStrays(withoutLeftovers); ok && len(families) < 2 {
			p.Ask(questions.Tests, i18n.Text("import.strays", "names", incoming.ListNames(strays)))
			return n, nil
		}
	}
	return byPosition(keys, byBytes), nil
}

// byPosition numbers tests whose names do not, which come in the order of their bytes.
func byPosition(keys []string, byBytes bool) (n numbering) {
	if !byBytes {
		slices.SortStableFunc(keys, func(a, b string) int { return strings.Compare(padded(a), padded(b)) })
	}
	for i, key := range keys {
		n.tests = append(n.tests, numberedName{key: key, id: i})
	}
	if len(keys) == 1 {
		n.name = keys[0]
	}
	return n
}

var digits = regexp.MustCompile(`\d+`)

// padded gives a name's numbers one width, so that 2 comes before 10.
func padded(name string) string {
	return digits.ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
}

// withoutStrays numbers the tests that share a name, if those are most, and returns the other keys.
func withoutStrays(keys []string) (n numbering, strays []string, ok bool) {
	for _, pattern := range []*regexp.Regexp{numberFirst, numberLast} {
		byName := map[string][]string{}
		for _, key := range keys {
			if test, ok := split(pattern, key); ok && (test.name == "" || isWord(test.name)) {
				byName[test.name] = append(byName[test.name], key)
			}
		}
		for _, alike := range byName {
			if n, ok := numberBy(pattern, alike); ok && len(alike)*2 > len(keys) {
				return n, slices.DeleteFunc(slices.Clone(keys), n.fits), true
			}
		}
	}
	return numbering{}, nil, false
}

func isWord(name string) bool { return strings.Trim(name, "0123456789") != "" }

// withDigitInName sees that 21, 22, … 29, 210 are tests 1 to 10 of a name that ends in 2.
func (n numbering) withDigitInName(keys []string) numbering {
	isRun := func(n numbering) bool { return n.tests[len(n.tests)-1].id-n.tests[0].id == len(n.tests)-1 }
	first := n.tests[0]
	if n.pattern == numberLast && !isRun(n) {
		other, ok := numberBy(after(first.key[:len(first.key)-1]), keys)
		if ok && isRun(other) && other.tests[0].id <= 1 {
			return other
		}
	}
	return n
}

// familyOf is the word in a numbered name, or "".
func familyOf(key string) string {
	test, ok := split(numberFirst, key)
	if !ok {
		test, ok = split(numberLast, key)
	}
	if !ok || !isWord(test.name) {
		return ""
	}
	return test.name
}

// byFamily sorts numbered names by the word in them. A word that only one test has is no family.
func byFamily(keys []string) map[string][]string {
	if differBySubtask(keys) {
		return nil
	}
	families := map[string][]string{}
	for _, key := range keys {
		if family := familyOf(key); family != "" {
			families[family] = append(families[family], key)
		}
	}
	maps.DeleteFunc(families, func(_ string, members []string) bool { return len(members) < 2 })
	// Different words under one run of numbers only describe the tests: 1-small, 2-small, 3-large.
	if _, isOneRun := numberBy(numberFirst, keys); isOneRun {
		return nil
	}
	return families
}
