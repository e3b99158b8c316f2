package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var roundTrips = flag.Bool("round-trips", false, "export the built-in problems, and import them again")

func TestBuiltinsComeBackFromOtherJudges(t *testing.T) {
	if !*roundTrips {
		t.Skip("it takes a minute; give -round-trips")
	}
	testscript.Run(t, scriptParams(t, "testdata/round-trip"))
}
