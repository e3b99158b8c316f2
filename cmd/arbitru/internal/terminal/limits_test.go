package terminal

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"arbitru/cmd/arbitru/internal/problem/author"
)

func printed(t *testing.T, write func(*Terminal)) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	write(New(file, file))
	text, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The times are given, as those of real runs vary with the machine.
func TestTheTimeLimitOnAnotherMachine(t *testing.T) {
	const ms = int64(time.Millisecond)
	for _, c := range []struct {
		right, slow int64
		name        string
		speed       float64
		want        string
	}{
		{100, 430, "half", 0.5, "On a machine half as fast, 200 ms would separate the solutions.\n"},
		{120, 430, "half", 0.5, "On a machine half as fast, 200 ms would be too tight: right.c would need 240 ms.\n"},
		{10, 430, "twice", 2, "On a machine twice as fast, 200 ms would separate the solutions.\n"},
		{10, 400, "twice", 2, "On a machine twice as fast, 200 ms would be too generous: " +
			"slow.c would need only 200 ms to do better than stated.\n"},
	} {
		advice := author.Advice{Limit: 200 * ms, From: c.right * ms, Needs: "right.c", Below: c.slow * ms, LetsIn: "slow.c"}
		if got := printed(t, func(out *Terminal) { out.elsewhere(c.name, advice.AtSpeed(c.speed)) }); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
