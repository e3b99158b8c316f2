package explain_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"arbitru/problems"
)

// An exercise is a problem of the corpus. Its first test is its example.
type exercise struct {
	files  bool
	memory string
	tests  []test
}

type test struct{ input, answer string }

// numbers gives an input of n numbers below a bound, with them.
func numbers(n, bound int) (input string, all []int) {
	for i := range n {
		all = append(all, (i+1)*(i+7)%1_000_003*997%bound)
	}
	return fmt.Sprintf("%d\n%s\n", n, strings.Trim(fmt.Sprint(all), "[]")), all
}

func sumOf(n int) test {
	input, all := numbers(n, 1_000_000_000)
	total := 0
	for _, x := range all {
		total += x
	}
	return test{input, fmt.Sprint(total)}
}

func distinctOf(n int) test {
	input, all := numbers(n, 1001)
	slices.Sort(all)
	return test{input, fmt.Sprint(len(slices.Compact(all)))}
}

func gcdOf(a, b int64) test {
	return test{fmt.Sprintln(a, b), new(big.Int).GCD(nil, nil, big.NewInt(a), big.NewInt(b)).String()}
}

func rowOf(n int) test {
	var row strings.Builder
	for i := range n {
		fmt.Fprint(&row, i+1, " ")
	}
	return test{fmt.Sprintln(n), row.String()}
}

var exercises = sync.OnceValue(func() map[string]exercise {
	return map[string]exercise{
		"sum":      {false, "32MB", []test{{"3\n1 2 3\n", "6"}, {"1\n5\n", "5"}, sumOf(100), sumOf(100_000)}},
		"distinct": {true, "2MB", []test{{"4\n7 1 7 2\n", "3"}, distinctOf(200), distinctOf(700_000)}},
		"primes":   {false, "32MB", []test{{"10\n", "4"}, {"1\n", "0"}, {"1000\n", "168"}, {"2000000\n", "148933"}}},
		"gcd":      {false, "32MB", []test{gcdOf(12, 18), gcdOf(7, 0), gcdOf(1e18, 6)}},
		"fib":      {false, "32MB", []test{{"10\n", "55"}, {"0\n", "0"}, {"90\n", "2880067194370816120"}}},
		"row":      {false, "32MB", []test{rowOf(3), rowOf(1000)}},
		"mirror": {true, "32MB", []test{
			{"abc\n", "cba"}, {"ab\n", "ba"}, {strings.Repeat("ab", 500) + "\n", strings.Repeat("ba", 500)},
		}},
	}
})

// problemNamed gives an exercise, or else a built-in problem.
func problemNamed(name string) (*problems.Problem, error) {
	e, known := exercises()[name]
	if !known {
		return problems.Open(name)
	}
	manifest := fmt.Sprintf("name = %q\nlimits = {time = '0.4s', memory = %q, output = '1MB'}\n", name, e.memory) +
		"tests = [{files = 'examples/*.in', points = 0}, {files = 'tests/*.in'}]\n"
	if e.files {
		manifest += fmt.Sprintf("io = {input = '%s.in', output = '%[1]s.out'}\n", name)
	}
	folder := fstest.MapFS{"problem.toml": {Data: []byte(manifest)}}
	for i, t := range e.tests {
		stem := fmt.Sprint("tests/", i)
		if i == 0 {
			stem = "examples/0"
		}
		folder[stem+".in"] = &fstest.MapFile{Data: []byte(t.input)}
		folder[stem+".ok"] = &fstest.MapFile{Data: []byte(t.answer + "\n")}
	}
	return problems.Load(folder)
}
