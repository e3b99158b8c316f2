package main

import (
	"os"
	"path"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"arbitru/cmd/arbitru/internal/i18n"
)

const (
	zoneFolder = "/usr/share/zoneinfo/"
	zoneLink   = "/etc/localtime"
	// The time service touches this file each time that a time server answers.
	synchronisedFile = "/run/systemd/timesync/synchronized"
	// It asks at least every two minutes, so a longer silence means that the internet is gone.
	longestSilence = 10 * time.Minute
)

// clock is the time by which deadlines pass.
type clock struct {
	now time.Time
	// checked is set if a time server has lately agreed with it.
	checked bool
}

func readClock() clock {
	c := clock{now: time.Now().UTC()}
	// Go reads the local zone only once, and the teacher may have changed it since.
	if zone, err := time.LoadLocation(zoneName()); err == nil {
		c.now = c.now.In(zone)
	}
	if info, err := os.Stat(synchronisedFile); err == nil {
		c.checked = c.now.Sub(info.ModTime()).Abs() < longestSilence
	}
	return c
}

func zoneName() string {
	target, _ := os.Readlink(zoneLink) // with no link, the server too goes by UTC
	return strings.TrimPrefix(target, zoneFolder)
}

func applyZone(name string) error { return renameio.Symlink(zoneFolder+name, zoneLink) }

// findZone looks for a zone's whole name or its city in the text of zone.tab, in any letter case.
func findZone(typed, table string) (string, error) {
	wanted := strings.ReplaceAll(typed, " ", "_")
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) < 3 || strings.HasPrefix(line, "#") {
			continue
		}
		if name := fields[2]; strings.EqualFold(wanted, name) || strings.EqualFold(wanted, path.Base(name)) {
			return name, nil
		}
	}
	return "", i18n.Refuse(i18n.Invalid, "machine.zone.unknown", "name", typed)
}
