package problems

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A mutant is a source with one small change.
type mutant struct{ change, source string }

var cToken = regexp.MustCompile(`"[^"]*"|\(long long\)|long long|\w+|[<>=!+-]=|\+\+|--|&&|\S`)

var replacements = map[string][]string{
	// Boundaries and tie-breaks.
	"<": {"<=", ">"}, "<=": {"<"}, ">": {">=", "<"}, ">=": {">"},
	// Mistakes of sign.
	"+": {"-"}, "-": {"+"}, "+=": {"="}, "abs": {"", "-"},
	// Narrow sums and products.
	"long long": {"int", "unsigned", "float"}, "(long long)": {"", "(unsigned)"},
}

// mutate changes each token of a C source in turn. Numbers move by one, which
// covers starting values and the first element; so does each use of n, which
// covers the last.
func mutate(source string) (mutants []mutant) {
	lines := strings.Split(source, "\n")
	for number, line := range lines {
		code, _, _ := strings.Cut(line, "//")
		if strings.HasPrefix(code, "#") || strings.HasPrefix(code, "enum") || strings.Contains(code, "scanf") {
			continue
		}
		for _, at := range cToken.FindAllStringIndex(code, -1) {
			token := code[at[0]:at[1]]
			others := replacements[token]
			if value, err := strconv.Atoi(token); err == nil {
				others = []string{fmt.Sprintf("(%d)", value-1), strconv.Itoa(value + 1)}
			} else if token == "n" && !strings.HasPrefix(strings.TrimSpace(code), "int n") {
				others = []string{"(n - 1)", "(n + 1)"}
			}
			for _, other := range others {
				changed := code[:at[0]] + other + code[at[1]:]
				mutated := strings.Join(lines[:number], "\n") + "\n" + changed + "\n" + strings.Join(lines[number+1:], "\n")
				if token == "long long" {
					// Otherwise the mutant would fail for its format, not for its overflow.
					mutated = printedAsLongLong.ReplaceAllString(mutated, `$1(long long)`)
				}
				mutants = append(mutants, mutant{fmt.Sprintf("line %d: %s", number+1, strings.TrimSpace(changed)), mutated})
			}
		}
	}
	return mutants
}

var printedAsLongLong = regexp.MustCompile(`("%lld[^"]*", )`)
