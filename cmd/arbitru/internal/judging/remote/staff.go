package remote

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/throttle"
	"arbitru/judge/message"
)

// The staff knows which workers are invited, which are there, and what each may judge.
type staff struct {
	db   *store.Store
	logf func(format string, args ...any)
	// ownKey signs for the server's own slots, which are a worker without a name.
	ownKey      string
	calibrating *throttle.Throttle

	mu sync.Mutex
	// own is what workers are compared with. For a language that the server lacks, it takes the first worker's.
	own     profile
	members map[string]*member
}

type member struct {
	store.Worker
	instance, trouble string
	unsaved           bool
}

func (m *member) present() bool { return m.instance != "" && time.Since(m.SeenAt.Time) < silence }

// reload takes in what other processes and the teacher's page have changed.
func (r *staff) reload(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	workers, err := r.db.Workers(ctx)
	if err != nil {
		return err
	}
	members := map[string]*member{r.ownKey: {Worker: store.Worker{Allowed: true}}}
	for _, w := range workers {
		if !w.Revoked {
			members[w.PublicKey] = &member{Worker: w}
		}
	}
	for key, m := range members {
		if known := r.members[key]; known != nil {
			known.Allowed, members[key] = m.Allowed, known
		}
	}
	r.members = members
	return nil
}

func (r *staff) knows(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.members[key] != nil
}

// invited looks in the database for a key that is new since the last reload.
func (r *staff) invited(ctx context.Context, key string) bool {
	return key != "" && (r.knows(key) || r.reload(ctx) == nil && r.knows(key))
}

// greet returns the languages that a worker may judge, and why there are not more.
func (r *staff) greet(key string, hello profile) (languages, refusals []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.members[key]
	switch {
	case m == nil:
		return nil, nil
	case m.present() && m.instance != hello.Instance:
		return nil, []string{fmt.Sprintf("its invite is in use on %s; make one for each computer", m.Host)}
	case hello.Leaving:
		m.instance, m.SeenAt, m.unsaved = "", store.At(time.Now().Add(-2*silence)), true
		return nil, nil
	}
	like := compare(hello, r.own)
	languages = like.alike
	refusals = inEnglish(like.differences)
	if m.Allowed {
		languages, refusals = slices.Sorted(maps.Keys(hello.Toolchains)), nil
	}
	if hello.Protocol != protocol {
		like.differences = i18n.Text("worker.other_protocol")
		languages = nil
		refusals = inEnglish(like.differences)
	}
	for _, id := range languages {
		if _, known := r.own.Toolchains[id]; !known {
			r.own.Toolchains[id] = hello.Toolchains[id]
		}
	}
	if m.Name != "" && (!m.present() || !slices.Equal(m.Languages, languages)) {
		r.announce(m.Name, languages, refusals)
	}
	m.instance = hello.Instance
	m.SeenAt = store.At(time.Now())
	m.unsaved = true
	m.Host = hello.Host
	m.Slots = int64(hello.Slots)
	m.Speed = like.speed
	m.Languages = languages
	m.Differences = like.differences
	if hello.Trouble != "" {
		trouble, _, _ := strings.Cut(hello.Trouble, "\n")
		m.Differences += i18n.Text("worker.rests", "failure", trouble)
		if m.trouble != trouble && m.Name != "" {
			r.logf("warning: the worker %s rests after a failure: %s", m.Name, trouble)
		}
		m.trouble = trouble
	}
	m.Compilers = hello.compilers()
	return languages, refusals
}

// inEnglish gives differences as English lines for a log. Workers are sent these, since one of another version may not
// know our codes.
func inEnglish(differences message.Text) []string { return i18n.In("en").Render(differences) }

func (r *staff) announce(name string, languages, refusals []string) {
	if len(languages) > 0 {
		r.logf("The worker %s has joined, for %s.", name, strings.Join(languages, ", "))
	}
	if len(refusals) > 0 {
		r.logf("warning: the worker %s is refused where it differs: %s. To use it all the same: arbitru worker allow %[1]s", name, strings.Join(refusals, ". "))
	}
}

// entitled returns the name of a worker that may judge these languages.
func (r *staff) entitled(key string, languages []string) (name string, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m := r.members[key]; m != nil && covers(m.Languages, languages) {
		return m.Name, true
	}
	return "", false
}

func covers(has, needs []string) bool {
	return len(has) > 0 && !slices.ContainsFunc(needs, func(id string) bool { return !slices.Contains(has, id) })
}

// slots counts the slots of the workers that are present and may judge these languages.
func (r *staff) slots(languages []string) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.members {
		if m.present() && covers(m.Languages, languages) {
			count += int(m.Slots)
		}
	}
	return count
}

// save lets "worker list" see what the server sees.
func (r *staff) save(ctx context.Context) error {
	var seen []store.Worker
	doubted := false
	r.mu.Lock()
	for _, m := range r.members {
		if m.unsaved && m.Name != "" {
			seen, m.unsaved = append(seen, m.Worker), false
			doubted = doubted || m.Speed > speedMargin
		}
	}
	r.mu.Unlock()
	if doubted && r.calibrating.Allow("") {
		again := meters.Calibrate()
		r.mu.Lock()
		r.own.Calibration = min(r.own.Calibration, again)
		r.mu.Unlock()
	}
	if len(seen) == 0 {
		return nil
	}
	return r.db.SawWorkers(ctx, seen)
}
