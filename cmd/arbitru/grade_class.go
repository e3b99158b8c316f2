package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// planUpload says by which rule a download's work is stored, and on which problems it is judged.
func (a *app) planUpload(ctx context.Context, o gradeOptions) (u *uploads.Upload, err error) {
	u = &uploads.Upload{Rule: cmp.Or(o.rule, marks.Best), Late: o.late}
	if o.late && o.scope.assignment == 0 {
		return u, badInput("--late needs --assignment")
	}
	if u.Problems, err = a.findProblems(ctx, o.problems); err != nil || o.scope == (scopeOptions{}) {
		return u, err
	}
	records, _, within, err := a.openScope(ctx, o.scope)
	if err != nil || within.assignment == nil {
		return u, err
	}
	u.Rule = marks.Rule(within.assignment.Attempts)
	if o.rule != "" && o.rule != u.Rule {
		a.Logf("warning: in this assignment the %s attempt counts, whatever --attempts says\n", u.Rule)
	}
	u.Problems, err = a.asAssigned(ctx, records.Bank, within.assignment, u.Problems)
	return u, err
}

// asAssigned gives the named problems, or else all, in the versions that an assignment has.
func (a *app) asAssigned(
	ctx context.Context, b *bank.Bank, assignment *roster.Assignment, named []bank.Problem,
) (all []bank.Problem, err error) {
	for _, p := range named {
		entry, found := assignment.Problem(p.Name)
		if !found || entry.BankID == 0 && p.BankID != 0 || bank.IsExercise(entry) != p.Exercise {
			return nil, notInAssignment(p.FullName(), assignment)
		}
		folder := p
		if entry.BankID != 0 || bank.IsBuiltin(entry) {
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
		if bank.IsOnlyOnDisk(entry) && entry.Folder != "" {
			p, err = a.findProblem(ctx, entry.Folder)
		}
		if err != nil {
			return nil, badInput("%s: %w; name its folder with --problem", entry.Name, err)
		}
		all = append(all, p)
	}
	return all, nil
}

// settleOwners gives an owner to each name that is not left out, and returns what the teacher should know.
// Work that is not surely one pupil's of the class is kept apart.
func settleOwners(
	ctx context.Context, records school.Records, u *uploads.Upload, within scope,
) (notes []string, err error) {
	var byName []*uploads.Participant
	for _, p := range u.Participants {
		note := ""
		switch {
		case p.LeftOut && p.Remembered:
			note = p.User + " is left out, as you chose before; --owner changes that"
		case p.LeftOut:
			note = p.User + " is left out"
		case p.Remembered:
			note = fmt.Sprintf("%s is %s, as remembered from an earlier upload; --owner changes that",
				p.User, u.Owner(p).Describe())
		case !p.Undecided():
		case within == scope{}:
			byName = append(byName, p)
		default:
			note, err = keepApart(ctx, records, u, p, within)
		}
		if err != nil {
			return nil, err
		}
		if note != "" {
			notes = append(notes, note)
		}
		notes = append(notes, fileNotes(p)...)
	}
	return notes, uploads.StoreByName(ctx, records.Office, byName)
}

func fileNotes(p *uploads.Participant) (notes []string) {
	for _, file := range p.Files {
		switch {
		case p.LeftOut:
		case file.Problem == "":
			notes = append(notes, fmt.Sprintf("to grade a source, choose its problem: --file %q", file.Path+"=PROBLEM"))
		case file.Remembered:
			notes = append(notes, file.Path+" is for "+file.Problem+", as remembered from an earlier upload")
		}
	}
	return notes
}

func keepApart(
	ctx context.Context, records school.Records, u *uploads.Upload, p *uploads.Participant, within scope,
) (string, error) {
	if err := u.KeepApart(ctx, records.Office, p, within.String()); err != nil {
		return "", err
	}
	everyone, err := records.Read(ctx)
	if err != nil {
		return "", err
	}
	var logins []string
	for _, pupil := range p.Maybe {
		logins = append(logins, pupil.Login)
	}
	doubt := "matches no pupil of the class"
	if logins != nil {
		doubt = "may be " + strings.Join(logins, " or ")
	}
	if p.Doubt != "" {
		doubt += ", but " + i18n.English(p.Doubt)
	}
	return fmt.Sprintf("%s %s, so the work counts for no one; to give it to a pupil: arbitru user merge %s LOGIN",
		p.User, doubt, everyone.Person(p.OwnerID).Login), nil
}
