package mutate

import (
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const withObjects = `#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
using namespace std;
int main() {
	string s;
	int calls = 0, *none = 0;
	unique_ptr<int> a, b;
	cin >> s;
	if (s < string("m") && none == 0 && a == b) cout << max(++calls, 0);
	while (!s.empty()) s.pop_back();
	cout << calls;
}
`

func TestAWatchedProgramBehavesAsItsSourceAndReports(t *testing.T) {
	type times = [Outcomes]int64
	for _, c := range []struct {
		language, source, input, output string
		want                            map[string]times
	}{
		{"c", inC, "3 123 -5 7 7", "19 7 2 1", map[string]times{
			"i <= n": {2, 1, 1}, "a[i] > best": {0, 1, 2}, "m > 9": {1, 0, 2},
		}},
		{"cpp", inCpp, "2 3 2", "4 1", map[string]times{
			"x == o.x": {0, 1}, "std::min(low, x * x)": {0, 0, 2}, "p == q": {Holds: 1},
		}},
		{"cpp", withObjects, "abc", "11", map[string]times{
			`s < string("m")`: {Holds: 1}, "none == 0": {Holds: 1}, "max(++calls, 0)": {Greater: 1},
			"s.empty()": {Holds: 1, Fails: 3},
		}},
		{"python", inPython, "3 4 0 3", "3 14", map[string]times{
			"a[i] < low": {Less: 2, Holds: 1}, "a[i] != 0": {0, 1, 2},
		}},
	} {
		w := must(Watch(c.language, c.source))
		command := build(t, c.language, w)
		var errors strings.Builder
		run := exec.CommandContext(t.Context(), command[0], command[1:]...)
		run.Stdin = strings.NewReader(c.input)
		run.Stderr = &errors
		if output, _ := run.Output(); strings.TrimSpace(string(output)) != c.output {
			t.Errorf("%s prints %q, want %q\n%s", c.language, output, c.output, &errors)
		}
		got := map[string]times{}
		for _, course := range w.Read(errors.String()) {
			code := w.Decisions[course.Decision].Code
			got[code] = course.Times
			if code == "m > 9" && course.Gap() != 3 {
				t.Errorf("123, 12 and 1 come within %v of 9", course.Gap())
			}
		}
		if !maps.Equal(got, c.want) {
			t.Errorf("%s reports %v, want %v", c.language, got, c.want)
		}
	}
}

func TestConstantsAreWorkedOut(t *testing.T) {
	numbers, words := must(Watch("python", "YEAR = 2000 + 24\nprint('an bisect' if int(input()) == YEAR else 0.5)\n")).Constants()
	if !slices.Equal(numbers, []int64{24, 2000, 2024}) || !slices.Equal(words, []string{"an", "bisect"}) {
		t.Errorf("got %v and %q", numbers, words)
	}
}
