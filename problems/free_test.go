package problems

import (
	"testing"
	"testing/fstest"
)

func TestFreePointsArePartOfTheTotalAndOfTheDigest(t *testing.T) {
	load := func(heading string) *Problem {
		text := heading + "\nname = 'a'\n[limits]\ntime = '1s'\nmemory = '1MB'\n[[tests]]\nfiles = '1.in'"
		return mustLoad(t, fstest.MapFS{manifest: {Data: []byte(text)}, "1.in": {}, "1.ok": {}})
	}
	p := load("free_points = 10")
	if got := p.Tests(1)[0].Points.Exact(); got != "90" || !p.MaxScore.Equal(hundred) {
		t.Errorf("the test has %s of %v", got, p.MaxScore)
	}
	if p.Digest == load("total = 90").Digest || load("free_points = 0").Digest != load("").Digest {
		t.Error("the digest must change with free points, and only if there are some")
	}
}
