package problems

import (
	"strings"
	"testing"
	"testing/fstest"
)

func withSubtasks(groups, tests string) fstest.MapFS {
	text := "name = 'a'\nlimits = {time = '1s', memory = '1MB'}\ngroups = [" + groups + "]\ntests = [" + tests + "]"
	return fstest.MapFS{manifest: {Data: []byte(text)}, "1.in": {}, "1.ok": {}, "2.in": {}, "2.ok": {}}
}

const smallAndLarge = "{name = 's', rule = 'each', points = 30}, {name = 'l', points = 70}"

func TestAGroupThatIsScoredTestByTestSharesItsPoints(t *testing.T) {
	p := mustLoad(t, withSubtasks(smallAndLarge, `{files = '1.in', groups = 's', points = 0},
		{files = '*.in', groups = 's'}, {files = '1.in', groups = 's'}, {files = '2.in', groups = 'l'},
		{files = '2.in', groups = 's', splits = 1}`))
	var points []string
	for _, test := range p.Tests(1) {
		points = append(points, test.Points.Exact())
	}
	if got := strings.Join(points, " "); got != "0 5 10 10 0 5" || !p.MaxScore.Equal(hundred) {
		t.Errorf("the tests have %s of %v", got, p.MaxScore)
	}
}

func TestSuchAGroupStandsAlone(t *testing.T) {
	const large = ", {files = '2.in', groups = 'l'}"
	needing := strings.Replace(smallAndLarge, "30", "30, needs = 'l'", 1)
	for want, folder := range map[string]fstest.MapFS{
		"in no other group":       withSubtasks(smallAndLarge, "{files = '1.in', groups = ['s', 'l']}"),
		"earns through the group": withSubtasks(smallAndLarge, "{files = '1.in', groups = 's', points = 30}"+large),
		"has no tests":            withSubtasks(smallAndLarge, "{files = '1.in', groups = 's', points = 0}"+large),
		"remove needs":            withSubtasks(needing, "{files = '1.in', groups = 's'}"+large),
	} {
		if _, err := Load(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
