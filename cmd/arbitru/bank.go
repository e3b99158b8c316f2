package main

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
)

type bankOptions struct {
	archive             importOptions
	name                string
	replace, withFaults bool
}

func (a *app) bankCommand() *cobra.Command {
	var o bankOptions
	add := &cobra.Command{
		Use:   "add PATH",
		Short: "Keep a problem folder, or whatever import reads, in the database",
		Long: `Add checks a problem as verify does, and copies it into the bank.
From there it can be assigned and judged by its name.
With --replace it becomes the new version of its namesake, in every assignment that has not ended,
and those are rejudged.`,
		Example: `  arbitru bank add ./sums
  arbitru bank add teste.zip --time 0.5s --memory 2MB --name covor
  arbitru bank add ./sums --replace`,
		Args: wants,
		RunE: func(c *cobra.Command, args []string) error { return a.addToBank(c.Context(), args[0], o) },
	}
	add.Flags().StringVar(&o.name, "name", "", "its `NAME` in the bank (default: its own)")
	add.Flags().BoolVar(&o.replace, "replace", false, "make it the new version of the problem of that name")
	withFaultsFlag(add, &o.withFaults)
	limitFlags(add, &o.archive.Time, &o.archive.Memory)
	archiveFlags(add, &o.archive)
	var json bool
	list := &cobra.Command{
		Use:     "list",
		Short:   "List the problems in the bank",
		Example: `  arbitru bank list --json`,
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.listBank(c.Context(), json) },
	}
	jsonFlag(list, &json)
	return group("bank", "Keep problems in the database, for assignments", add, list)
}

func (a *app) addToBank(ctx context.Context, path string, o bankOptions) error {
	o.archive.Prove = true
	p, err := a.openProblemOrArchive(ctx, path, o.archive)
	if err != nil {
		return err
	}
	if p.Exercise {
		// Anyone can generate the exercise's own tests.
		if p.Problem, err = problems.LoadSeeded(p.FS, rand.Int64()); err != nil {
			return err
		}
	}
	time, memory := cmp.Or(o.archive.Time, p.Limits.Time), cmp.Or(o.archive.Memory, p.Limits.Memory)
	if time != p.Limits.Time || memory != p.Limits.Memory {
		return badInput("%s has a problem.toml of its own; change the limits there, not with --time or --memory", path)
	}
	records, _, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	findings, err := a.checkBeforePublishing(ctx, p.Problem, o.withFaults)
	if err != nil {
		return err
	}
	a.Statusf("storing %s", p.Name)
	added, err := records.AddProblem(ctx, cmp.Or(o.name, p.Name), p.Problem, o.replace)
	if refusal, refused := errors.AsType[i18n.Error](err); refused && refusal.Reason == i18n.Conflict {
		return badInput("%w (--name NAME, --replace)", err)
	} else if err != nil {
		return err
	}
	if err := records.Bank.KeepFindings(ctx, added.VersionID, findings); err != nil {
		return err
	}
	a.Printf("%s is in the bank.\n", added.Name)
	if !o.replace {
		return nil
	}
	return a.rejudgeOpenAssignments(ctx, records, added)
}

// rejudgeOpenAssignments does the rejudges that publishing a version has left, unless a server is running that will do
// them.
func (a *app) rejudgeOpenAssignments(ctx context.Context, records school.Records, p bank.Problem) error {
	a.Printf("Ended assignments keep their marks. To see what would move there, and to rejudge work that is in none:\n"+
		"  arbitru rejudge %s%s\n", inBank, p.Name)
	owed, err := records.Store.RejudgesAfter(ctx, 0)
	if err != nil || len(owed) == 0 {
		return err
	}
	release, err := records.Store.Claim("serve")
	if errors.Is(err, store.ErrClaimed) {
		a.Printf("The server is rejudging the open assignments.\n")
		return nil
	} else if err != nil {
		return err
	}
	release()
	grader, err := a.openGrader(ctx, poolOptions{})
	if err != nil {
		return err
	}
	changes, err := records.RejudgeOwed(ctx, grader)
	if err != nil {
		return err
	}
	return a.printChanges(changes, 0)
}

func (a *app) listBank(ctx context.Context, json bool) error {
	records, _, err := a.openSchool(ctx)
	if err != nil {
		return err
	}
	offers, err := records.Bank.Offered(ctx)
	if err != nil {
		return err
	}
	var rows [][]terminal.Cell
	for _, o := range roster.Where(offers, func(o bank.Offer) bool { return o.BankID != 0 }) {
		rows = append(rows, textRow(o.Name, o.Title, strings.Join(o.Tags, ", ")))
		if json {
			a.JSON(map[string]any{"name": o.Name, "title": o.Title, "tags": append([]string{}, o.Tags...)})
		}
	}
	a.printList(json, `The bank is empty; see "arbitru bank add --help".`, []string{"problem", "title", "tags"}, rows)
	return nil
}
