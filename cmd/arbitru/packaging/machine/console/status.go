package main

import (
	"math"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// status is all that the first screen tells of.
type status struct {
	diskFault error
	network   network
	server    server
	clock     clock
	slowness  float64
}

// tooSlow is the slowness from which a right program may pass its time limit.
const tooSlow = 2

func (s status) paragraphs() []paragraph {
	if s.diskFault != nil {
		return s.disk()
	}
	keys := say(quiet, i18n.Text("machine.keys.address"), i18n.Text("machine.keys.zone"),
		i18n.Text("machine.keys.password"), i18n.Text("machine.keys.back"), i18n.Text("machine.keys.afresh"),
		i18n.Text("machine.keys.off"))
	return slices.Concat(s.howToReach(), s.firstAccount(), s.time(), s.worstDoubt(), []paragraph{keys})
}

func (s status) disk() []paragraph {
	keys := []message.Text{i18n.Text("machine.keys.off")}
	if isDamage(s.diskFault) {
		keys = slices.Insert(keys, 0, i18n.Text("machine.keys.repair"))
	}
	return []paragraph{
		say(fault, i18n.Text("machine.disk.not_started")), say(plain, message.TextOf(s.diskFault)), say(quiet, keys...),
	}
}

func (s status) howToReach() []paragraph {
	if !s.server.answers && s.server.complaint != "" {
		return []paragraph{
			say(fault, i18n.Text("machine.server.stopped")), verbatim(plain, s.server.complaint),
			say(plain, i18n.Text("machine.server.what_to_try")),
		}
	}
	addresses, err := s.network.forPupils()
	if err != nil {
		return []paragraph{say(fault, i18n.Text("machine.network.unreachable")), say(plain, message.TextOf(err))}
	}
	if !s.server.answers {
		return []paragraph{say(heading, i18n.Text("machine.server.starting"))}
	}
	all := []paragraph{say(heading, i18n.Text("machine.server.pupils_open"))}
	for _, address := range addresses {
		all = append(all, verbatim(good, "http://"+address.String()))
	}
	return all
}

// firstAccount is shown at an address that seems hidden too, since that is only a guess.
func (s status) firstAccount() []paragraph {
	if s.server.setupCode == "" || len(s.network.addresses) == 0 {
		return nil
	}
	return []paragraph{
		say(heading, i18n.Text("machine.server.first_account")), verbatim(good, inGroups(s.server.setupCode)),
	}
}

// worstDoubt gives only one, as the screen has no room for both.
func (s status) worstDoubt() []paragraph {
	switch {
	case s.server.answers && s.server.complaint != "":
		return []paragraph{say(doubt, i18n.Text("machine.server.warned")), verbatim(plain, s.server.complaint)}
	case s.slowness >= tooSlow:
		howSlow := i18n.Text("machine.slowness", "count", int(math.Round(s.slowness)))
		return []paragraph{say(doubt, howSlow, i18n.Text("machine.slow"))}
	default:
		return nil
	}
}

func (s status) time() []paragraph {
	now := s.clock.now
	shown := i18n.Text("machine.clock.shows",
		"time", now.Format("15:04"), "date", now.Format("2006-01-02"), "zone", now.Location().String())
	if s.clock.checked {
		return []paragraph{say(plain, shown, i18n.Text("machine.clock.checked"))}
	}
	return []paragraph{say(doubt, shown, i18n.Text("machine.clock.unchecked"))}
}

// inGroups makes a code easier to copy.
func inGroups(code string) string {
	var groups []string
	for group := range slices.Chunk([]byte(code), 4) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}
