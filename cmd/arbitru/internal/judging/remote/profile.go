package remote

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge"
	"arbitru/judge/message"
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

// recalibrating limits how often a computer measures its speed again. It does so because it may have been busy the
// first time.
func recalibrating() *throttle.Throttle { return throttle.New(30, 20*time.Second) }

// speedMargin is how much faster or slower than the server a worker may be.
// Setters leave a factor of 1.5 around a time limit.
const speedMargin = 1.25

// A likeness is how a worker compares with the server.
type likeness struct {
	speed float64
	// alike holds the languages in which it would give the same verdicts.
	alike       []string
	differences message.Text
}

func (l likeness) speedDiffers() bool { return l.speed > speedMargin || l.speed < 1/speedMargin }

var release = regexp.MustCompile(`\d+\.\d+`)

func compare(worker, own profile) likeness {
	l := likeness{speed: float64(own.Calibration) / float64(max(worker.Calibration, 1))}
	if l.speedDiffers() {
		l.differences += i18n.Text("worker.other_speed", "ratio", fmt.Sprintf("%.2f", l.speed))
	}
	if worker.Architecture != own.Architecture {
		l.differences += i18n.Text("worker.other_processor", "theirs", worker.Architecture, "ours", own.Architecture)
	}
	if worker.Version != own.Version {
		l.differences += i18n.Text("worker.other_version", "theirs", worker.Version, "ours", own.Version)
	}
	differsInEveryLanguage := l.differences != ""
	byLanguage := map[string]message.Text{}
	for _, id := range slices.Sorted(maps.Keys(worker.Toolchains)) {
		if ours, known := own.Toolchains[id]; known {
			byLanguage[id] = toolchainDifference(worker.Toolchains[id], ours)
		}
		if byLanguage[id] == "" && !differsInEveryLanguage {
			l.alike = append(l.alike, id)
		}
	}
	for _, g := range grouped(byLanguage) {
		l.differences += i18n.Text("worker.in_languages", "languages", g.languages, "difference", g.value)
	}
	return l
}

// toolchainDifference is empty if two toolchains would give the same verdicts.
func toolchainDifference(theirs, ours judge.Toolchain) message.Text {
	switch {
	case release.FindString(theirs.Version) != release.FindString(ours.Version):
		return i18n.Text("worker.other_compiler", "theirs", theirs.Version, "ours", ours.Version)
	case theirs.Definition != ours.Definition:
		return i18n.Text("worker.other_options")
	default:
		return ""
	}
}

// compilers gives a line for each of a computer's compilers, such as "cpp, cpp20: g++ 12.2.0".
func (p profile) compilers() (lines []string) {
	versions := map[string]string{}
	for id, toolchain := range p.Toolchains {
		versions[id] = toolchain.Version
	}
	for _, g := range grouped(versions) {
		lines = append(lines, g.languages+": "+g.value)
	}
	return lines
}

// A group is the languages that share a value, as a list such as "c, cpp".
type group[T ~string] struct {
	languages string
	value     T
}

// grouped puts together the languages that have the same value, and leaves out those whose value is empty.
func grouped[T ~string](byLanguage map[string]T) (groups []group[T]) {
	for _, id := range slices.Sorted(maps.Keys(byLanguage)) {
		value := byLanguage[id]
		if at := slices.IndexFunc(groups, func(g group[T]) bool { return g.value == value }); at >= 0 {
			groups[at].languages += ", " + id
		} else if value != "" {
			groups = append(groups, group[T]{id, value})
		}
	}
	return groups
}
