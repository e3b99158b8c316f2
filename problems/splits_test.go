package problems

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSplitPointsComeOutOfOneTest(t *testing.T) {
	load := func(keys string) (*Problem, error) {
		text := "name = 'a'\nmodel = 'builtin:split'\nlimits = { time = '1s', memory = '1MB' }\n" +
			"input.describe = 'n: 1..9'\n[[tests]]\npoints = 0\n[[tests]]\ncount = 2\n[[tests]]\n" + keys
		return Load(fstest.MapFS{manifest: {Data: []byte(text)}})
	}
	p, err := load("count = 2\nsplits = 2")
	if err != nil {
		t.Fatal(err)
	}
	var points []string
	for _, test := range p.Tests(1) {
		points = append(points, fmt.Sprint(test.Points.Exact(), " of ", p.OutOf(test), ", as ", test.Number, ";"))
	}
	const want = "[0 of 0, as 1; 50 of 50, as 2; 50/3 of 50, as 3; 50/3 of 50, as 3; 50/3 of 50, as 3;] 100"
	if got := fmt.Sprint(points, p.MaxScore); got != want {
		t.Errorf("the points are %s", got)
	}
	for keys, want := range map[string]string{
		"splits = 3": "only 2 tests have points", "splits = 2\npoints = 5": "share another's points",
	} {
		if _, err := load(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", keys, err)
		}
	}
}
