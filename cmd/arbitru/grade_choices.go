package main

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/grading/uploads"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// gradeChoices are the flags that settle what a download leaves in doubt.
type gradeChoices struct{ owners, leftOut, files []string }

func (c *gradeChoices) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&c.owners, "owner", nil,
		"give the work under a name in the download to a pupil, as `NAME=LOGIN`; may be repeated")
	flags.StringArrayVar(&c.leftOut, "leave-out", nil, "grade nothing of this `NAME` in the download; may be repeated")
	flags.StringArrayVar(&c.files, "file", nil,
		"choose the problem of sources in doubt, by their path, name or folder, as `FILE=PROBLEM`; may be repeated")
}

// choose lets the flags overrule what was matched or remembered.
func (a *app) choose(
	ctx context.Context, u *uploads.Upload, everyone *roster.Roster, within scope, c gradeChoices,
) error {
	for _, choice := range c.owners {
		if err := chooseOwner(u, everyone, within, choice); err != nil {
			return err
		}
	}
	for _, name := range c.leftOut {
		p, err := participantNamed(u, "--leave-out", name)
		if err != nil {
			return err
		}
		p.LeaveOut()
	}
	for _, choice := range c.files {
		if err := chooseProblem(u, choice); err != nil {
			return err
		}
	}
	doubt := u.CheckOwners()
	if doubt == nil || a.yes || a.Interactive() && a.Confirm(ctx, "%v. Are they?", doubt) {
		return nil
	}
	return badInput("%w with --yes", doubt)
}

// cutChoice cuts at the last equals sign, since a pupil's or a file's name may hold one.
func cutChoice(flag, form, choice string) (what, chosen string, err error) {
	at := strings.LastIndex(choice, "=")
	if at <= 0 || at == len(choice)-1 {
		return "", "", badInput("%s %q: write %s", flag, choice, form)
	}
	return choice[:at], choice[at+1:], nil
}

func participantNamed(u *uploads.Upload, flag, name string) (*uploads.Participant, error) {
	var users []string
	for _, p := range u.Participants {
		if names.Key(p.User) == names.Key(name) || names.Key(p.Name+" ("+p.ID+")") == names.Key(name) {
			return p, nil
		}
		users = append(users, p.User)
	}
	return nil, badInput("%s: the download has no %q; it has %s", flag, name, strings.Join(users, ", "))
}

func chooseOwner(u *uploads.Upload, everyone *roster.Roster, within scope, choice string) error {
	name, login, err := cutChoice("--owner", "NAME=LOGIN", choice)
	if err != nil {
		return err
	}
	p, err := participantNamed(u, "--owner", name)
	if err != nil {
		return err
	}
	pupil, err := everyone.Find(login)
	if err != nil {
		return err
	}
	if within != (scope{}) && !slices.Contains(u.Candidates, pupil) {
		return badInput("--owner: %s is no pupil of %s", pupil.Describe(), within)
	}
	p.Give(pupil)
	return nil
}

func chooseProblem(u *uploads.Upload, choice string) error {
	name, problem, err := cutChoice("--file", "FILE=PROBLEM", choice)
	if err != nil {
		return err
	}
	var graded []string
	for _, p := range u.Problems {
		graded = append(graded, p.FullName())
		if problem == p.FullName() {
			problem = p.Name
		}
	}
	if u.ProblemNamed(problem) < 0 {
		return badInput("--file: %s is not being graded; choose among %s", problem, strings.Join(graded, ", "))
	}
	found := false
	for _, p := range u.Participants {
		for _, file := range p.Files {
			if liesOn(name, file.Path) || liesOn(name, p.User+"/"+file.File) {
				file.Place(problem)
				found = true
			}
		}
	}
	if !found {
		return badInput("--file: no source whose problem is in doubt is %q or lies in such a folder", name)
	}
	return nil
}

// liesOn reports whether a name is a path's file, one of its folders, or several of those in a row.
func liesOn(steps, whole string) bool {
	return strings.Contains("/"+names.Spelling(whole)+"/", path.Clean("/"+names.Spelling(steps))+"/")
}

// candidates are the pupils, present or former, to whom a scope's work may be given.
func (s scope) candidates(everyone *roster.Roster) []*roster.Person {
	switch {
	case s.class != nil && s.assignment != nil:
		return slices.Concat(s.class.Pupils, s.class.Former)
	case s.assignment != nil:
		return roster.Where(everyone.People, s.assignment.Included)
	default:
		return s.pupils()
	}
}
