package testgen

import (
	"fmt"
	"strings"
	"testing"
)

func TestCostlyClaimsAreRefused(t *testing.T) {
	slow(t)
	const n = 20_000
	d := mustParse(t, "n: 1..10^5\na[n]: 0..9\ng[1][n]: 0..9\ns[n]: 'a-z'")
	row := strings.Repeat("1 ", n-1) + "1\n"
	input := fmt.Sprintf("%d\n%s%s%s\n", n, row, row, strings.Repeat("a", n))
	doubled := "let x0 = [a, a]; "
	for i := range 40 {
		doubled += fmt.Sprintf("let x%d = [x%d, x%[2]d]; ", i+1, i)
	}
	const refused, holds = "steps; do not go through", "[true] <nil>"
	for text, want := range map[string]string{
		"all(a, all(a, # > 0))":                                     refused,
		"all(a, all(g, all(#, # > 0)))":                             refused,
		"all(a, # <= max(a))":                                       refused,
		"all(a, ascending(a))":                                      refused,
		"all(a, 2 not in a)":                                        refused,
		"none(a, s contains 'b')":                                   refused,
		doubled + "x40 == x40":                                      refused,
		strings.Repeat("n > 0 or ", 2000) + "true":                  "longer than 16384 bytes",
		"all(filter(a, # > 0), # in 1..1000000000)":                 holds,
		"all(g, all(#, # > 0))":                                     holds,
		"all(a[:1000], all(a[:1000], # > 0))":                       holds,
		"all(a, # in 1..1000000000 and # in [1, 2] and # < len(a))": holds,
		"all(1..n-1, a[#-1] <= a[#] and g[0][#] == first(a))":       holds,
		"let most = max(a); all(a, # <= most)":                      holds,
		"n > 1000 or all(a, all(a, # > 0))":                         holds,
		"count(a, # == 1) == n and sum(a, # * 2) == 2 * n":          holds,
		"s matches '^a+$' and max(map(g, sum(#))) / 2 == n / 2":     holds,
	} {
		var report Report
		claim, err := d.Claim(text)
		if err == nil {
			report, err = d.Validate(strings.NewReader(input), claim)
		}
		if got := fmt.Sprint(report.Holds, " ", err); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %s, want %s", text, got, want)
		}
	}
}

func TestAClaimThatRanOutGetsFewerSteps(t *testing.T) {
	slow(t)
	d := mustParse(t, "a[10000]: 0..9")
	claim, err := d.Claim("all(a, sum(a) > 0)")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"30200000 steps", "1200000 steps"} {
		_, err := d.Validate(strings.NewReader(strings.Repeat("1 ", 9999)+"1\n"), claim)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
