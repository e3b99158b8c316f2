package report

import (
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
)

// PairReasons says in sentences what two sources share, and then which was sent first, if that is known.
func PairReasons(p similar.Pair) (reasons []message.Text) {
	if p.Identical {
		reasons = append(reasons, i18n.Text("shared.text"))
	}
	mayBeChance := p.TooShort()
	for _, r := range p.Reasons() {
		mayBeChance = mayBeChance && r.Kind != similar.Comments
		if !p.Identical || r.Kind != similar.Wording {
			reasons = append(reasons, sharedText(r))
		}
	}
	if len(reasons) == 0 {
		reasons = append(reasons, i18n.Text("shared.little"))
	}
	if mayBeChance {
		reasons = append(reasons, i18n.Text("shared.short"))
	}
	return append(reasons, orderOf(p)...)
}

func sharedText(r similar.Reason) message.Text {
	var examples []string
	for _, e := range r.Examples {
		examples = append(examples, plaintext.Brief(e.Text, longestExample))
	}
	list := strings.Join(examples, ", ")
	switch r.Kind {
	case similar.Wording:
		return i18n.Text("shared.wording")
	case similar.Program:
		return i18n.Text("shared.program")
	case similar.Comments:
		return i18n.Text("shared.comments", "examples", strings.Join(examples, " · "))
	case similar.Strings:
		return i18n.Text("shared.strings", "examples", list)
	case similar.Names:
		return i18n.Text("shared.names", "examples", list)
	case similar.Spacing:
		var places []message.Text
		for _, e := range r.Examples {
			places = append(places, i18n.Text("shared.lines", "first", e.A, "second", e.B))
		}
		return i18n.Text("shared.spacing", "places", message.Join(places...))
	case similar.Outputs:
		return i18n.Text("shared.outputs", "count", r.Count)
	case similar.Ring:
		return i18n.Text("shared.ring", "count", r.Count)
	default:
		return i18n.Text("shared.steps", "shared", r.Count, "all", r.OutOf)
	}
}

// longestExample keeps an example to one short line.
const longestExample = 60

// orderOf says who sent first. If the other had begun before that, the first may still have copied from them, so it
// says that too.
func orderOf(p similar.Pair) []message.Text {
	first, second, known := p.InOrder()
	if !known {
		return nil
	}
	order := []message.Text{i18n.Text("shared.order",
		"first", first.User, "early", momentOf(first.Sent, first.SentIn),
		"second", second.User, "late", momentOf(second.Sent, second.SentIn))}
	if second.Began.Before(first.Sent) {
		when := momentOf(second.Began, second.BeganIn)
		order = append(order, i18n.Text("shared.began", "user", second.User, "when", when))
	}
	return order
}

// momentOf gives a time, and where something was sent then unless that is empty.
func momentOf(t time.Time, where message.Text) message.Text {
	t = t.Local()
	moment := i18n.Text("shared.moment",
		"year", t.Format("2006"), "month", t.Format("01"), "day", t.Format("02"), "time", t.Format(time.TimeOnly))
	if where == "" {
		return moment
	}
	return i18n.Text("shared.moment_in", "moment", moment, "where", where)
}

// CommonNote says why some users who have the same code are not listed.
func CommonNote(code similar.CommonCode) message.Text {
	users := strings.Join(code.Users, ", ")
	if code.Given {
		return i18n.Text("shared.given", "users", users)
	}
	return i18n.Text("shared.common", "users", users)
}
