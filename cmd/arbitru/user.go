package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/people"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/terminal"
)

func (a *app) userCommand() *cobra.Command {
	users := group("user", "Add, list, rename, move, merge and remove pupils and teachers",
		a.addUserCommand(), a.resetUserCommand(), a.listUsersCommand(),
		a.renameUserCommand(), a.moveUserCommand(), a.mergeUserCommand(), a.removeUserCommand())
	users.Long = users.Short + ".\nUSER is a login, or a name that only one person has."
	return users
}

func (a *app) addUserCommand() *cobra.Command {
	var newcomer people.Newcomer
	var json bool
	command := &cobra.Command{
		Use:   "add NAME",
		Short: "Make an account, and print its password and its token for the API",
		Example: `  arbitru user add "Ana Pop" --class 5A
  arbitru user add profesor --teacher --json`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error {
			newcomer.Name = args[0]
			return a.addUser(c.Context(), newcomer, json)
		},
	}
	command.Flags().BoolVar(&newcomer.Teacher, "teacher", false, "make a teacher's account")
	command.Flags().StringArrayVar(&newcomer.Classes, "class", nil, "the person's `CLASS`; may be repeated")
	jsonFlag(command, &json)
	return command
}

func (a *app) addUser(ctx context.Context, newcomer people.Newcomer, json bool) error {
	if _, err := people.CleanName(newcomer.Name); err != nil {
		return badInput("%.40q: %w", newcomer.Name, err)
	}
	records, _, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	passwords, err := people.Draw(ctx, 1)
	if err != nil {
		return err
	}
	newcomer.Password = passwords[0]
	id, err := records.Add(ctx, newcomer)
	if refusal, refused := errors.AsType[i18n.Error](err); refused && refusal.Reason == i18n.Conflict {
		return badInput(`%w; "arbitru user reset" gives a new password`, err)
	} else if err != nil {
		return err
	}
	return a.printSlip(ctx, records, people.Slip{PersonID: id, Password: passwords[0].Text}, json)
}

func (a *app) resetUserCommand() *cobra.Command {
	var json bool
	command := &cobra.Command{
		Use:     "reset USER",
		Short:   "Give an account a new password and token, and sign it out",
		Example: `  arbitru user reset profesor`,
		Args:    wants,
		RunE:    func(c *cobra.Command, args []string) error { return a.resetUser(c.Context(), args[0], json) },
	}
	jsonFlag(command, &json)
	return command
}

func (a *app) resetUser(ctx context.Context, typed string, json bool) error {
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	p, err := everyone.Find(typed)
	// Work may be stored under another spelling of an account's name.
	if accounts := people.Candidates(everyone, typed); len(accounts) == 1 && everyone.ByLogin(typed) == nil {
		p, err = accounts[0], nil
	}
	if err != nil {
		return err
	}
	if p.Removed {
		return badInput(`%s was removed; "arbitru user move %s --class CLASS" brings them back`, p.Name, p.Login)
	}
	slips, err := records.Reset(ctx, p)
	if err != nil {
		return err
	}
	return a.printSlip(ctx, records, slips[0], json)
}

func (a *app) printSlip(ctx context.Context, records school.Records, slip people.Slip, json bool) error {
	token, errToken := records.NewToken(ctx, slip.PersonID)
	everyone, err := records.Read(ctx)
	if err := errors.Join(errToken, err); err != nil {
		return err
	}
	p := everyone.Person(slip.PersonID)
	if json {
		a.JSON(report.SlipAsJSON(p, slip.Password, token))
	} else {
		a.Printf("name      %s\npassword  %s\ntoken     %s\nlogin     %s\n", p.Name, slip.Password, token, p.Login)
		a.Logf("Only their hashes are kept, so they cannot be shown again.\n")
	}
	return nil
}

func (a *app) listUsersCommand() *cobra.Command {
	var o scopeOptions
	var removed, json bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the people, with their logins and classes",
		Example: `  arbitru user list --class 9A`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.listUsers(c.Context(), o, removed, json) },
	}
	o.classFlag(command, "only the pupils of this `CLASS`")
	command.Flags().BoolVar(&removed, "removed", false, "list those who were removed instead")
	jsonFlag(command, &json)
	return command
}

func (a *app) listUsers(ctx context.Context, o scopeOptions, removed, json bool) error {
	_, everyone, within, err := a.openScope(ctx, o)
	if err != nil {
		return err
	}
	listed := everyone.People
	if within.class != nil && removed {
		listed = within.class.Former
	} else if within.class != nil {
		listed = within.class.Pupils
	}
	var rows [][]terminal.Cell
	for _, p := range roster.Where(listed, func(p *roster.Person) bool { return p.Removed == removed }) {
		note := ""
		if p.Teacher {
			note = "teacher"
		} else if !p.Account {
			note = "no account"
		}
		rows = append(rows, textRow(p.Name, p.Login, roster.ClassList(p.Classes), note))
		if json {
			a.JSON(report.PersonAsJSON(p))
		}
	}
	a.printList(json, "There is no one.", []string{"name", "login", "classes"}, rows)
	return nil
}
