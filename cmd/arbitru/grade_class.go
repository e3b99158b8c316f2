package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/register"
)

// planHomework says where a download's work will be stored, and on which problems it is judged.
func (a *app) planHomework(ctx context.Context, o gradeOptions) (work marks.Homework, within scope, err error) {
	work.Rule, work.Late, work.Skip = cmp.Or(o.rule, marks.Best), o.late, o.skip
	if o.late && o.scope.assignment == 0 {
		return work, within, badInput("--late needs --assignment")
	}
	if work.Problems, err = a.findProblems(ctx, o.problems); err != nil || o.scope == (scopeOptions{}) {
		return work, within, err
	}
	records, _, within, err := a.openScope(ctx, o.scope)
	if err != nil || within.assignment == nil {
		return work, within, err
	}
	work.AssignmentID, work.Rule = within.assignment.ID, cmp.Or(o.rule, marks.Rule(within.assignment.Attempts))
	work.Skip = o.skip || within.assignment.Skips
	work.Problems, err = a.asAssigned(ctx, records.Bank, within.assignment, work.Problems)
	return work, within, err
}

// asAssigned gives the named problems, or else all, in the versions that an assignment has.
func (a *app) asAssigned(
	ctx context.Context, b *bank.Bank, assignment *register.Assignment, named []bank.Problem,
) (all []bank.Problem, err error) {
	for _, p := range named {
		entry, found := assignment.Problem(p.Name)
		if !found || entry.BankID == 0 && p.BankID != 0 {
			return nil, notInAssignment(p.Name, assignment)
		}
		if folder := p; entry.BankID != 0 || bank.IsBuiltin(entry) {
			if p, err = b.Of(ctx, entry); err != nil {
				return nil, err
			} else if folder.Dir != "" && folder.Digest != p.Digest {
				return nil, badInput("%s is not the %s that assignment %d has; "+
					"leave out --problem, or give just the name",
					folder.Dir, p.Name, assignment.ID)
			}
		}
		all = append(all, p)
	}
	if named != nil {
		return all, nil
	}
	for _, entry := range assignment.Shown() {
		p, err := b.Of(ctx, entry)
		if entry.Folder != "" {
			p, err = a.findProblem(ctx, entry.Folder)
		}
		if err != nil {
			return nil, badInput("%s: %w; name its folder with --problem", entry.Name, err)
		}
		all = append(all, p)
	}
	return all, nil
}

// findOwners says whose each folder is. Work that is not surely one pupil's of the class is kept apart, and told of.
func (a *app) findOwners(
	ctx context.Context, pupils []*homework.Pupil, within scope,
) (owners map[*homework.Pupil]int64, doubts []string, err error) {
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return nil, nil, err
	}
	owners = map[*homework.Pupil]int64{}
	for _, match := range people.MatchAll(everyone, pupils, within.pupils()) {
		switch {
		case within == scope{}:
			owners[match.Pupil], err = records.OwnerOfFolder(ctx, match.User)
		case match.Sure != nil:
			owners[match.Pupil] = match.Sure.ID
		default:
			var doubt string
			owners[match.Pupil], doubt, err = keepApart(ctx, records, match, within)
			doubts = append(doubts, doubt)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return owners, doubts, nil
}

func keepApart(ctx context.Context, records school.Records, match people.Match, within scope) (int64, string, error) {
	id, err := records.OwnerApart(ctx, match.User, within.String())
	if err != nil {
		return 0, "", err
	}
	everyone, err := records.Read(ctx)
	if err != nil {
		return 0, "", err
	}
	var logins []string
	for _, p := range match.Maybe {
		logins = append(logins, p.Login)
	}
	doubt := "matches no pupil of the class"
	if logins != nil {
		doubt = "may be " + strings.Join(logins, " or ")
	}
	return id, fmt.Sprintf("%s %s, so the work counts for no one; to give it to a pupil: arbitru user merge %s LOGIN",
		match.User, doubt, everyone.Person(id).Login), nil
}
