package strengthen

import (
	"os"
	"testing"

	"arbitru/judge"
)

var local *judge.Local

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "arbitru-strengthen-"))
	defer os.RemoveAll(dir)
	local = must(judge.Open(judge.Config{Cache: dir}))
	defer local.Close()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
