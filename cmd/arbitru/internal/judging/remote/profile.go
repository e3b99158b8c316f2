package remote

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge"
)

func profileOf(ctx context.Context, local *judge.Local, version string) profile {
	host, _ := os.Hostname() // only to be shown
	p := profile{
		Protocol: protocol, Version: version, Architecture: runtime.GOARCH, Instance: randomName(), Host: host,
		Slots:       local.Jobs(),
		Calibration: meters.Calibrate(), Toolchains: map[string]judge.Toolchain{},
	}
	var mu sync.Mutex
	var finding sync.WaitGroup
	for _, l := range local.Languages() {
		finding.Go(func() {
			if found, err := local.Describe(ctx, l.ID); err == nil {
				mu.Lock()
				defer mu.Unlock()
				p.Toolchains[l.ID] = found
			}
		})
	}
	finding.Wait()
	return p
}

// recalibrating paces the further chances of a computer that may have been busy when it measured itself.
func recalibrating() *throttle.Throttle { return throttle.New(30, 20*time.Second) }

// speedMargin is how much faster or slower than the server a worker may be.
// Setters leave a factor of 1.5 around a time limit.
const speedMargin = 1.25

// A likeness is how a worker compares with the server.
type likeness struct {
	speed float64
	// alike holds the languages in which it would give the same verdicts.
	alike, differences []string
}

func (l likeness) speedDiffers() bool { return l.speed > speedMargin || l.speed < 1/speedMargin }

var release = regexp.MustCompile(`\d+\.\d+`)

func compare(worker, own profile) likeness {
	l := likeness{speed: float64(own.Calibration) / float64(max(worker.Calibration, 1))}
	if l.speedDiffers() {
		l.differences = append(l.differences, fmt.Sprintf("its speed is %.2f times the server's", l.speed))
	}
	if worker.Architecture != own.Architecture {
		l.differences = append(l.differences,
			fmt.Sprintf("its processor is %s; the server's is %s", worker.Architecture, own.Architecture))
	}
	if worker.Version != own.Version {
		l.differences = append(l.differences,
			fmt.Sprintf("it has arbitru %s; the server has %s", worker.Version, own.Version))
	}
	whollyDifferent := len(l.differences) > 0
	l.differences = append(l.differences, grouped(worker.Toolchains, func(id string, theirs judge.Toolchain) string {
		switch ours, known := own.Toolchains[id]; {
		case known && release.FindString(theirs.Version) != release.FindString(ours.Version):
			return fmt.Sprintf("it has %s; the server goes by %s", theirs.Version, ours.Version)
		case known && theirs.Definition != ours.Definition:
			return "its options in languages.toml are not the server's"
		case !whollyDifferent:
			l.alike = append(l.alike, id)
		}
		return ""
	})...)
	return l
}

// grouped gives a line for each thing that say has to say, after the languages that it holds for.
func grouped(toolchains map[string]judge.Toolchain, say func(id string, t judge.Toolchain) string) (lines []string) {
	ids := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(toolchains)) {
		if said := say(id, toolchains[id]); said != "" {
			ids[said] = append(ids[said], id)
		}
	}
	for said := range ids {
		lines = append(lines, strings.Join(ids[said], ", ")+": "+said)
	}
	slices.Sort(lines)
	return lines
}
