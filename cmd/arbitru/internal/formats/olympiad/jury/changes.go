package jury

import (
	"bufio"
	"cmp"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/problems"
)

// mostIONames bounds the trials where the sources disagree on their files.
const mostIONames = 3

func ioOf(s *Source) string { return cmp.Or(s.IOName, "stdio") }

// changesFor lists the changes worth trying, given the answers and the sources. The smallest comes first.
func changesFor(problem *problems.Problem, sources []*Source) (changes []Change, err error) {
	names := []string{""}
	for _, s := range sources {
		isCurrent := ioOf(s) == cmp.Or(strings.TrimSuffix(problem.IO.Input, ".in"), "stdio")
		if s.Ran() && !isCurrent && !slices.Contains(names, ioOf(s)) && len(names) <= mostIONames {
			names = append(names, ioOf(s))
		}
	}
	shape, err := shapeOfAnswers(problem)
	skips, tolerances := []bool{false}, []float64{0}
	if shape.hasHeader() {
		skips = append(skips, true)
	}
	if shape.decimals > 0 && !shape.hasHugeNumber {
		// As floats, 0.01 and 0.02 may differ by slightly more than 0.01.
		const hair = 1 + 1e-6
		tolerances = append(tolerances, math.Pow10(-shape.decimals), math.Pow10(-shape.decimals)*hair)
	}
	for _, tolerance := range tolerances {
		for _, skip := range skips {
			for _, name := range names {
				changes = append(changes, Change{name, skip, tolerance})
			}
		}
	}
	return changes[1:], err
}

// A shape is what all of a problem's answers look like.
type shape struct {
	firstLines []string
	// isAnyShort is set if some answer has nothing after its first line.
	isAnyShort    bool
	decimals      int
	hasHugeNumber bool
}

// hasHeader reports whether the answers' first lines look like a heading: they all have letters, or are all the same.
// Numbers that vary are part of the result.
func (s shape) hasHeader() bool {
	isBare := func(line string) bool { return !strings.ContainsFunc(line, unicode.IsLetter) }
	isConstant := len(s.firstLines) > 2 && len(slices.Compact(slices.Clone(s.firstLines))) == 1
	return !s.isAnyShort && (isConstant || !slices.ContainsFunc(s.firstLines, isBare))
}

var decimal = regexp.MustCompile(`^[-+]?(\d+)(?:\.(\d+))?$`)

func shapeOfAnswers(problem *problems.Problem) (s shape, _ error) {
	for _, test := range problem.Tests(problem.Seed) {
		file, err := problem.FS.Open(test.AnswerFile)
		if err != nil {
			return s, err
		}
		s.add(file)
		file.Close()
	}
	return s, nil
}

func (s *shape) add(answer io.Reader) {
	const exactDigits = 15 // of a float64, in which a tolerance compares whole numbers too
	reader := bufio.NewReader(answer)
	first, _ := reader.Peek(reader.Size()) // a shorter answer is returned whole
	line, rest, _ := strings.Cut(string(first), "\n")
	s.firstLines = append(s.firstLines, strings.TrimSpace(line))
	s.isAnyShort = s.isAnyShort || strings.TrimSpace(rest) == ""
	words := bufio.NewScanner(reader)
	for words.Split(bufio.ScanWords); words.Scan(); {
		if match := decimal.FindSubmatch(words.Bytes()); match != nil {
			s.decimals = max(s.decimals, len(match[2]))
			s.hasHugeNumber = s.hasHugeNumber || len(match[1]) > exactDigits
		}
	}
	s.hasHugeNumber = s.hasHugeNumber || words.Err() != nil
}
