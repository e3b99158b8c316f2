package diagnose

import (
	"flag"
	"os"
	"testing"

	"arbitru/judge"
)

var local *judge.Local

func TestMain(m *testing.M) {
	flag.Parse()
	cache, err := os.MkdirTemp("", "arbitru-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	if local, err = judge.Open(judge.Config{Cache: cache}); err != nil {
		panic(err)
	}
	defer local.Close()
	m.Run()
}
