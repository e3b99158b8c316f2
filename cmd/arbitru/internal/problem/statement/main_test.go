package statement

import (
	"flag"
	"testing"
)

// TestMain fixes rapid's seed, so that a run repeats; -rapid.seed explores others.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
