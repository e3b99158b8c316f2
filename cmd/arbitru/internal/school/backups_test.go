package school

import (
	"errors"
	"testing"
	"time"
)

func TestWhenABackupIsDue(t *testing.T) {
	at := func(day, hour int) time.Time { return time.Date(2027, time.March, day, hour, 0, 0, 0, time.UTC) }
	var started attempt
	done, failed := attempt{at: at(10, 8)}, attempt{at: at(10, 8), err: errors.New("no room")}
	for _, c := range []struct {
		name          string
		now, lastMade time.Time
		last          attempt
		since         time.Duration
		want          bool
	}{
		{"the first start", at(10, 8), time.Time{}, started, 0, true},
		{"a start after a night off", at(11, 8), at(10, 8), started, 0, true},
		{"a second start on one day", at(10, 12), at(10, 8), started, 0, false},
		{"a start with a flat battery", at(10, 8), at(10, 8), started, 0, true},
		{"a start with the clock set back", at(1, 8), at(10, 8), started, 0, true},
		{"after midnight", at(11, 2), at(10, 8), done, 18 * time.Hour, false},
		{"at three", at(11, 3), at(10, 8), done, 19 * time.Hour, true},
		{"later on a day with no change", at(10, 20), at(2, 3), done, 12 * time.Hour, false},
		{"just after a jump", at(25, 8), at(10, 8), done, time.Hour, false},
		{"a clock that gets nowhere", at(10, 9), at(10, 8), done, 25 * time.Hour, true},
		{"just after a failure", at(10, 8), at(9, 3), failed, time.Minute, false},
		{"a while after a failure", at(10, 9), at(9, 3), failed, time.Hour, true},
		{"a school that was empty", at(10, 9), time.Time{}, done, time.Hour, true},
	} {
		if got := isBackupDue(c.now, c.lastMade, c.last, c.since); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
