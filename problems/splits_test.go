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
	p, err := load("count = 2\nsplits = 3")
	if err != nil {
		t.Fatal(err)
	}
	var points []string
	for _, test := range p.Tests(1) {
		points = append(points, test.Points.Exact())
	}
	if got := fmt.Sprint(points, p.MaxScore); got != "[0 50 50/3 50/3 50/3] 100" {
		t.Errorf("the points are %s", got)
	}
	for keys, want := range map[string]string{
		"splits = 1": "no test 1 with points", "splits = 4": "no test 4 with points", "splits = 9": "no test 9",
		"splits = 2\npoints = 5": "get their points from test 2",
	} {
		if _, err := load(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", keys, err)
		}
	}
}
