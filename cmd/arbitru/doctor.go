package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the sandbox, the languages and the meters on this machine",
		Long: `Doctor shows how programs are confined, tries each language, and checks the time and memory
meters on programs of known appetite. A missing language is no fault, unless it is C, which the meters need.`,
		Example: "  arbitru doctor",
		Args:    wants,
		RunE:    func(c *cobra.Command, _ []string) error { return a.doctor(c.Context()) },
	}
}

func (a *app) doctor(ctx context.Context) error {
	local, err := a.openJudge()
	if err != nil {
		return err
	}
	a.printConfinement(local.Confinement())
	a.printLanguages(ctx, local)
	if err := ctx.Err(); err != nil {
		return err
	}
	database, _ := a.databasePath() // empty with no home folder
	cache, _ := cachePath()
	a.Line(terminal.Heading, "\nFiles")
	a.Table(nil, [][]terminal.Cell{
		finding("database", terminal.Plain, database), finding("cache", terminal.Plain, cache),
		finding("languages", terminal.Plain, languagesPath()),
	})

	a.Statusf("checking the meters")
	readings, err := meters.Check(ctx, local)
	if err != nil {
		return fmt.Errorf("check the meters: %w", err)
	}
	a.Line(terminal.Heading, "\nMeters")
	var rows [][]terminal.Cell
	for _, r := range readings {
		if r.Good {
			rows = append(rows, finding(r.Asked, terminal.Good, "right: "+r.Got))
		} else {
			rows = append(rows, finding(r.Asked, terminal.Bad, "WRONG: "+r.Got))
			err = fmt.Errorf("a meter is wrong (%s), so verdicts near the limits cannot be trusted here", r.Asked)
		}
	}
	a.Table(nil, rows)
	return err
}

func finding(subject string, tone terminal.Tone, text string) []terminal.Cell {
	return []terminal.Cell{terminal.Text("  " + subject), {Text: text, Tone: tone}}
}

func (a *app) printConfinement(c judge.Confinement) {
	namespaces := finding("namespaces", terminal.Good, "in force: private files, processes and network")
	if !c.Namespaces {
		namespaces = finding("namespaces", terminal.Doubt,
			fmt.Sprintf("forbidden (%v); Landlock alone confines files, which is enough", c.NoNamespaces))
	}
	landlock := finding("Landlock", terminal.Good, fmt.Sprintf("in force: ABI %d", c.Landlock))
	if c.Landlock == 0 {
		landlock = finding("Landlock", terminal.Doubt, "missing; namespaces alone confine files, which is enough")
	}
	user := "your own, with no privileges"
	if os.Geteuid() == 0 {
		user = "nobody, with no privileges"
	}
	a.Line(terminal.Heading, "Sandbox")
	a.Table(nil, [][]terminal.Cell{
		finding("seccomp", terminal.Good, "in force: an allow-list of system calls"), namespaces, landlock,
		finding("user", terminal.Plain, user),
	})
}

func (a *app) printLanguages(ctx context.Context, local *judge.Local) {
	languages := local.Languages()
	rows := make([][]terminal.Cell, len(languages))
	var group errgroup.Group
	group.SetLimit(local.Jobs())
	for i, l := range languages {
		group.Go(func() error {
			a.Statusf("trying %s", l.Name)
			toolchain, err := local.Probe(ctx, l.ID)
			state := terminal.Cell{Text: toolchain.Version, Tone: terminal.Good}
			if err != nil {
				state = terminal.Cell{Text: err.Error(), Tone: terminal.Doubt}
			} else if toolchain.KeepsRoot {
				state = terminal.Cell{
					Text: toolchain.Version + "; only root can read it, so it keeps root's id, without capabilities",
					Tone: terminal.Doubt,
				}
			}
			rows[i] = []terminal.Cell{
				terminal.Text("  " + l.ID), terminal.Text(l.Name),
				terminal.Text(strings.Join(l.Extensions[:min(1, len(l.Extensions))], "")), state,
			}
			return nil
		})
	}
	_ = group.Wait() // failures are in the rows
	a.Line(terminal.Heading, "\nLanguages")
	a.Table(nil, rows)
}
