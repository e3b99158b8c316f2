package school

import (
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// Practice has the same tests as an assignment. So an assignment claims its problems from a pupil's practice until it
// has ended for them and shows its scores. Homework then cannot be sent to practice by mistake, and practice cannot
// tell what an assignment keeps back.

// ErrClaimed is the answer for a problem that cannot be practised now.
var ErrClaimed = i18n.Refuse(i18n.Forbidden, "refusal.not_for_practice")

// Claim is what a pupil's assignments do to one problem in practice. The zero value leaves it free.
type Claim struct {
	// In is where the pupil can work on the problem instead, under Name. It is nil if there is no such place yet.
	In   *roster.Assignment
	Name string

	holds bool
	// strict also shuts away the problem's hints, and what the pupil sent for it in practice.
	strict bool
}

// Locked reports whether the problem can be opened nowhere.
func (c Claim) Locked() bool { return c.holds && c.In == nil }

// isContest reports whether pupils are ranked in an assignment.
func isContest(a *roster.Assignment) bool { return a.Contest || a.Scoreboard }

// claims has the viewer's, by the problems' names in the bank.
func (v View) claims() map[string]Claim {
	all := map[string]Claim{}
	for _, a := range v.roster.Assignments {
		if !v.claimsProblems(a) {
			continue
		}
		for _, entry := range a.Problems {
			if entry.Unserved || entry.BankID == 0 {
				continue
			}
			name := v.roster.Published[entry.BankID].Name
			claim, canOpen := all[name], v.isShownIn(a, entry.Name)
			claim.holds = true
			claim.strict = claim.strict || !canOpen || isContest(a) || v.WithholdsScores(a)
			// A pupil who has left the class may no longer see its assignment.
			leads := canOpen && (a.Includes(v.Who) || a.OwedBy(v.Who))
			if leads && (claim.In == nil || v.isMoreUrgent(a, claim.In)) {
				claim.In, claim.Name = a, entry.Name
			}
			all[name] = claim
		}
	}
	return all
}

func (v View) claimsProblems(a *roster.Assignment) bool {
	if !a.Included(v.Who) || a.IsArchivedFor(v.Who) {
		return false
	}
	toCome := !a.StartedFor(v.Who.ID, v.Now) && a.Includes(v.Who)
	return toCome || v.WithholdsScores(a) || v.Timing(a) != store.Practice
}

// isMoreUrgent prefers an assignment in which work still counts, and then the one that is due first.
func (v View) isMoreUrgent(a, other *roster.Assignment) bool {
	counts, otherCounts := v.Timing(a) != store.Practice, v.Timing(other) != store.Practice
	if counts != otherCounts {
		return counts
	}
	return roster.ByDue(a, other) < 0
}

// ClaimOn returns the claim on one of a practice's problems.
func (v View) ClaimOn(practice *roster.Assignment, name string) Claim {
	t, found := v.task(practice, name)
	if !found {
		return Claim{}
	}
	return v.claims()[t.BankName]
}
