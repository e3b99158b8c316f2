package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/judging/meters"
	"arbitru/cmd/arbitru/internal/problem/author"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the sandbox, the languages, the measuring and the speed of this machine",
		Long: `Doctor shows how programs are confined, tries each language and the shortcuts for compiling,
checks that it measures programs of known time and memory correctly, and times the processor.
A missing language is no fault, unless it is C, which that check needs.`,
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
	a.printShortcuts(ctx, local)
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
	a.printSpeed()
	return err
}

func (a *app) printSpeed() {
	took := meters.Calibrate()
	speed, tone := float64(meters.Reference)/float64(took), terminal.Plain
	said := fmt.Sprintf("%.2f times as fast as the reference, an AMD EPYC server (%.2f ms against its %.2f)",
		speed, took.Seconds()*1000, meters.Reference.Seconds()*1000)
	if max(speed, 1/speed) > author.SpeedFactor {
		said, tone = said+`; check time limits with "arbitru limits"`, terminal.Doubt
	}
	a.Line(terminal.Heading, "\nSpeed")
	a.Table(nil, [][]terminal.Cell{finding("one core", tone, said)})
}

func (a *app) printShortcuts(ctx context.Context, local *judge.Local) {
	a.Statusf("trying the shortcuts")
	var rows [][]terminal.Cell
	for _, l := range []struct{ id, name string }{{"c", "C"}, {"cpp", "C++"}} {
		s, err := local.Shortcuts(ctx, l.id)
		if err != nil { // the table of languages has said why
			continue
		}
		linker, tone := cmp.Or(s.Linker, "the compiler's own"), terminal.Good
		if s.Install != "" {
			linker, tone = linker+", which is slow; for a faster one: "+s.Install, terminal.Doubt
		}
		rows = append(rows, finding(l.name+" linker", tone, linker))
		if s.Headers {
			rows = append(rows, finding(l.name+" includes", terminal.Good, "precompiled, where sources share them"))
		} else if l.id == "cpp" {
			rows = append(rows, finding(l.name+" includes", terminal.Doubt,
				"not precompiled: that is turned off, or fails, or the compiler's user cannot read the cache"))
		}
	}
	if rows != nil {
		a.Line(terminal.Heading, "\nShortcuts, which make compiling faster")
		a.Table(nil, rows)
	}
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
