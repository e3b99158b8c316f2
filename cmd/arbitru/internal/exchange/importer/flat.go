package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	olympiadFormat  = "numbered tests (OJI, ONI)"
	infoarenaFormat = "infoarena"
	kilonovaFormat  = "Kilonova"
)

var plainStatement = regexp.MustCompile(`^(?:attachments/)?statement(?:[.-]([a-z]{2,3}))?\.md$`)

// readFlat reads the layouts in which tests are numbered pairs of files.
func (p *plan) readFlat() error {
	name, err := p.pairTests()
	if err != nil {
		return err
	}
	if !isGeneric(name) {
		p.name, p.ioName, p.ioFrom = name, name, "the tests' names"
	}
	p.copyStatements(plainStatement)
	properties, hasProperties := p.properties()
	switch {
	case hasProperties || len(p.under("attachments")) > 0 || slices.ContainsFunc(p.files, isKilonovaSubmission):
		p.format = kilonovaFormat
		err = p.readKilonova(properties)
	case name == "grader_test":
		p.format = infoarenaFormat
		err = p.readPoints(noRounding)
	default:
		p.format = olympiadFormat
		err = p.readPoints(noRounding)
	}
	if err == nil && p.options.Groups != "" {
		err = p.readInfoarenaGroups()
	}
	if err == nil && p.options.Checker == "" {
		err = p.findChecker()
	}
	if p.format == infoarenaFormat && p.options.Groups == "" {
		p.warn("infoarena keeps a problem's groups outside its tests; if it has any, give them like --groups '1-3,5;4'")
	}
	return err
}

func (p *plan) readInfoarenaGroups() error {
	if len(p.groups) > 0 {
		return errors.New("it has groups of its own; remove --groups")
	}
	listed := map[*test]bool{}
	for i, written := range strings.Split(strings.Trim(p.options.Groups, "; "), ";") {
		tests, err := p.testsListed(written, ",")
		if err != nil {
			return fmt.Errorf("--groups: %w; write them like '1-3,5;4', with ; between groups", err)
		}
		for _, t := range tests {
			if listed[t] {
				return fmt.Errorf("--groups lists test %d twice", t.id)
			}
			listed[t], t.example = true, false
		}
		// A group of one scores as its test does.
		if len(tests) > 1 {
			p.addGroup(group{name: strconv.Itoa(i + 1), rule: "sum"}, tests)
		}
	}
	return nil
}

// testsListed reads a list such as "1-3,5".
func (p *plan) testsListed(list, separator string) (tests []*test, err error) {
	ids, err := numbersListed(list, separator)
	for _, id := range ids {
		at, found := slices.BinarySearchFunc(p.tests, id, func(t *test, id int) int { return t.id - id })
		if !found {
			return nil, fmt.Errorf("there is no test %d", id)
		}
		tests = append(tests, p.tests[at])
	}
	if err == nil && len(tests) == 0 {
		err = errors.New("a group is empty")
	}
	return tests, err
}

var numberOrRange = regexp.MustCompile(`^(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?$`)

func numbersListed(list, separator string) (numbers []int, err error) {
	for item := range strings.SplitSeq(list, separator) {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		match := numberOrRange.FindStringSubmatch(item)
		if match == nil {
			return nil, fmt.Errorf("%.40q is not a number or a range", item)
		}
		first, _ := strconv.Atoi(match[1]) // the pattern admits only digits
		last, err := strconv.Atoi(match[2])
		if err != nil {
			last = first
		}
		if last < first || len(numbers)+last-first >= maxTests {
			return nil, fmt.Errorf("the range %.40q is backwards or too long", item)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}
