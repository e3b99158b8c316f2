package school

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
)

// Group is the pupils whose latest attempts at a problem fail in the same way.
type Group struct {
	Mistake
	Members []Member
}

// Mistake is what a group has in common. It has a topic or, where nothing more is known, a verdict.
type Mistake struct {
	Problem string
	Topic   message.Text
	Verdict judge.Verdict
}

// Member is a pupil with the attempt that puts them in a group.
type Member struct {
	Pupil   *roster.Person
	Attempt *store.Result
}

// searchedSpan is how old a failure may be for the lesson's page to have it explained.
const searchedSpan = 2 * time.Hour

func (v View) groups(ctx context.Context, a *roster.Assignment, seats []*Seat) (groups []*Group, err error) {
	var failures []Member
	for _, seat := range seats {
		for _, effort := range roster.Where(seat.Efforts, (*Effort).Failed) {
			failures = append(failures, Member{seat.Person, effort.Shown})
		}
	}
	// Only the oldest that lacks an explanation is searched, so a pupil's own waits behind one search at most.
	slices.SortFunc(failures, func(x, y Member) int { return cmp.Compare(x.Attempt.ID, y.Attempt.ID) })
	searching := false
	for _, failure := range failures {
		attempt := failure.Attempt
		maySearch := !searching && v.Now.Sub(attempt.SubmittedAt) < searchedSpan
		topic, awaited, err := v.topicOf(ctx, a, *attempt, maySearch)
		if err != nil {
			return nil, err
		}
		searching = searching || awaited
		mistake := Mistake{Problem: attempt.Problem, Topic: topic}
		if topic == "" {
			mistake.Verdict = attempt.Judgement.Verdict
		}
		at := slices.IndexFunc(groups, func(g *Group) bool { return g.Mistake == mistake })
		if at < 0 {
			at, groups = len(groups), append(groups, &Group{Mistake: mistake})
		}
		groups[at].Members = append(groups[at].Members, failure)
	}
	slices.SortStableFunc(groups, func(x, y *Group) int { return cmp.Compare(len(y.Members), len(x.Members)) })
	return groups, nil
}

// topicOf gives the topic of a failure's findings, or "" if there is none so far.
func (v View) topicOf(
	ctx context.Context, a *roster.Assignment, r store.Result, maySearch bool,
) (topic message.Text, awaited bool, err error) {
	s := v.school
	if topic, known := s.topics.get(r.JudgementID()); known {
		return topic, false, nil
	}
	var found Explanation
	// A compile error is explained at once, with no search.
	if maySearch || r.Judgement.Verdict == judge.CompileFailed {
		found, err = v.Findings(ctx, &Report{Result: r, Assignment: a})
		awaited = found.Awaited
	} else {
		var stored bool
		found.Findings, stored, err = s.Store.Findings(ctx, r)
		found.Awaited = !stored
	}
	if err != nil || found.Awaited {
		return "", awaited, err
	}
	topic = judge.TopicOf(found.Findings)
	s.topics.put(r.JudgementID(), topic)
	return topic, false, nil
}

// topics remembers the topic of each judgement that has been explained, which never changes.
type topics struct {
	mu          sync.Mutex
	byJudgement map[int64]message.Text
}

func (t *topics) get(judgement int64) (message.Text, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	topic, known := t.byJudgement[judgement]
	return topic, known
}

func (t *topics) put(judgement int64, topic message.Text) {
	const most = 10_000
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byJudgement == nil || len(t.byJudgement) >= most {
		t.byJudgement = map[int64]message.Text{}
	}
	t.byJudgement[judgement] = topic
}
