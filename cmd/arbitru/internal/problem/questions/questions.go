// Package questions keeps what an import could not know, in a file of the problem's folder, until a teacher
// confirms that the problem is right in that respect. It knows no format, and nothing in it changes a score.
package questions

import (
	"fmt"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
)

// Topic is what a question is about. Topics are written in problems' folders, so their names last.
type Topic string

// The topics.
const (
	Limits    Topic = "limits"
	Files     Topic = "files"
	Checker   Topic = "checker"
	Answers   Topic = "answers"
	Partial   Topic = "partial"
	Points    Topic = "points"
	Tests     Topic = "tests"
	Build     Topic = "build"
	Statement Topic = "statement"
)

// topics are in the order in which they are asked.
var topics = []Topic{Limits, Files, Checker, Answers, Partial, Points, Tests, Build, Statement}

// Question asks whether the problem, as it is now, is right in one respect.
type Question struct {
	Topic Topic
	// Why is what the import found. It is empty if the import found nothing either way.
	Why       message.Text
	Confirmed bool
}

// Wording is the question itself, to which "yes" means that nothing has to change.
func (q Question) Wording(p *problems.Problem) message.Text {
	return i18n.Text("question.ask."+string(q.Topic), "time", p.Limits.Time, "memory", p.Limits.Memory)
}

// Remedy says what to change in the problem if the answer is no.
func (q Question) Remedy() message.Text { return i18n.Text("question.remedy." + string(q.Topic)) }

// List has at most one question on each topic.
type List []Question

// With returns a list that asks about a topic, for one more reason if why is not empty.
func (l List) With(topic Topic, why message.Text) List {
	const mostReasons = 20
	l = slices.Clone(l)
	at := l.index(topic)
	if at < 0 {
		l = append(l, Question{Topic: topic, Why: why})
		slices.SortFunc(l, func(a, b Question) int {
			return slices.Index(topics, a.Topic) - slices.Index(topics, b.Topic)
		})
	} else if len(slices.Collect(l[at].Why.Each())) < mostReasons {
		l[at].Why = message.Join(l[at].Why, why)
	}
	return l
}

func (l List) index(topic Topic) int {
	return slices.IndexFunc(l, func(q Question) bool { return q.Topic == topic })
}

// Open returns those that no teacher has confirmed.
func (l List) Open() List {
	return slices.DeleteFunc(slices.Clone(l), func(q Question) bool { return q.Confirmed })
}

// Topics names the questions as the terminal takes them. It is never nil.
func (l List) Topics() []string {
	names := []string{}
	for _, q := range l {
		names = append(names, string(q.Topic))
	}
	return names
}

// Confirm returns a list in which the named questions are answered. It fails for a name that is not asked.
func (l List) Confirm(names []string) (List, error) {
	l = slices.Clone(l)
	for _, name := range names {
		at := l.index(Topic(name))
		if at >= 0 {
			l[at].Confirmed = true
			continue
		}
		if len(l) == 0 {
			return nil, i18n.Refuse(i18n.Invalid, "question.none")
		}
		return nil, i18n.Refuse(i18n.Invalid, "question.not_asked",
			"name", fmt.Sprintf("%.40s", name), "asked", strings.Join(l.Topics(), ", "))
	}
	return l, nil
}
