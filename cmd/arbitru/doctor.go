package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/display"
	"arbitru/cmd/arbitru/internal/meters"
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
	a.Line(display.Heading, "\nFiles")
	a.Table(nil, [][]display.Cell{
		finding("database", display.Plain, database), finding("cache", display.Plain, cache), finding("languages", display.Plain, languagesPath()),
	})

	a.Statusf("checking the meters")
	readings, err := meters.Check(ctx, local)
	if err != nil {
		return fmt.Errorf("check the meters: %w", err)
	}
	a.Line(display.Heading, "\nMeters")
	var rows [][]display.Cell
	for _, r := range readings {
		if r.Good {
			rows = append(rows, finding(r.Asked, display.Good, "right: "+r.Got))
		} else {
			rows = append(rows, finding(r.Asked, display.Bad, "WRONG: "+r.Got))
			err = fmt.Errorf("a meter is wrong (%s), so verdicts near the limits cannot be trusted here", r.Asked)
		}
	}
	a.Table(nil, rows)
	return err
}

func finding(subject string, tone display.Tone, text string) []display.Cell {
	return []display.Cell{display.Text("  " + subject), {Text: text, Tone: tone}}
}

func (a *app) printConfinement(c judge.Confinement) {
	namespaces := finding("namespaces", display.Good, "in force: private files, processes and network")
	if !c.Namespaces {
		namespaces = finding("namespaces", display.Doubt, fmt.Sprintf("forbidden (%v); Landlock alone confines files, which is enough", c.NoNamespaces))
	}
	landlock := finding("Landlock", display.Good, fmt.Sprintf("in force: ABI %d", c.Landlock))
	if c.Landlock == 0 {
		landlock = finding("Landlock", display.Doubt, "missing; namespaces alone confine files, which is enough")
	}
	user := "your own, with no privileges"
	if os.Geteuid() == 0 {
		user = "nobody, with no privileges"
	}
	a.Line(display.Heading, "Sandbox")
	a.Table(nil, [][]display.Cell{
		finding("seccomp", display.Good, "in force: an allow-list of system calls"), namespaces, landlock, finding("user", display.Plain, user),
	})
}

func (a *app) printLanguages(ctx context.Context, local *judge.Local) {
	languages := local.Languages()
	rows := make([][]display.Cell, len(languages))
	var group errgroup.Group
	group.SetLimit(local.Jobs())
	for i, l := range languages {
		group.Go(func() error {
			a.Statusf("trying %s", l.Name)
			toolchain, err := local.Probe(ctx, l.ID)
			state := display.Cell{Text: toolchain.Version, Tone: display.Good}
			if err != nil {
				state = display.Cell{Text: err.Error(), Tone: display.Doubt}
			} else if toolchain.KeepsRoot {
				state = display.Cell{Text: toolchain.Version + "; only root can read it, so it keeps root's id, without capabilities", Tone: display.Doubt}
			}
			rows[i] = []display.Cell{display.Text("  " + l.ID), display.Text(l.Name), display.Text(strings.Join(l.Extensions[:min(1, len(l.Extensions))], "")), state}
			return nil
		})
	}
	_ = group.Wait() // failures are in the rows
	a.Line(display.Heading, "\nLanguages")
	a.Table(nil, rows)
}
