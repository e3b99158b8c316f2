package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/problem/statement/printing"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/problems"
	"arbitru/problems/units"
)

func (a *app) problemsCommand() *cobra.Command {
	var language string
	command := &cobra.Command{
		Use:   "problems [PROBLEM]",
		Short: "List the built-in problems, or print a problem's statement",
		Example: `  arbitru problems
  arbitru problems gondola --in ro`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			if len(args) == 1 {
				return a.statement(c.Context(), args[0], language)
			}
			return a.listProblems(c.Context())
		},
	}
	command.Flags().StringVar(&language, "in", "", "the statement's `LANGUAGE`, such as en or ro")
	return command
}

func (a *app) listProblems(ctx context.Context) error {
	var rows [][]terminal.Cell
	for _, name := range problems.Builtins() {
		p, err := a.openProblem(ctx, name)
		if err != nil {
			return err
		}
		rows = append(rows, []terminal.Cell{
			terminal.Text(p.Name), terminal.Number(units.Seconds(p.Limits.Time)), terminal.Number(p.Limits.Memory),
			terminal.Text(cmp.Or(p.IO.Input, "standard input")), terminal.Text(cmp.Or(p.IO.Output, "standard output")),
			terminal.Number(len(p.Tests(p.Seed))),
		})
	}
	a.Table([]string{"problem", "time", "memory", "reads", "writes", "tests"}, rows)
	return nil
}

func (a *app) statement(ctx context.Context, problem, language string) error {
	p, err := a.openProblem(ctx, problem)
	if err != nil {
		return err
	}
	statements, err := p.Statements()
	if err != nil {
		return badInput("%w", err)
	}
	text, file := cmp.Or(statements[""], statements["en"], statements["ro"]), "statement.md"
	if language != "" {
		text, file = cmp.Or(statements[language], statements[""]), "statement."+language+".md"
	}
	if text == "" {
		return badInput("%s has no %s", p.Name, file)
	}
	if !strings.Contains(text, "```") {
		if text, err = a.withExamples(ctx, p, text, language); err != nil {
			return err
		}
	}
	a.Printf("%s", endLine(text))
	return nil
}

// withExamples completes a statement that leaves its signatures and its examples to the page.
func (a *app) withExamples(ctx context.Context, p *problems.Problem, text, language string) (string, error) {
	local, err := a.openJudge()
	if err != nil {
		return "", err
	}
	if f := p.Task.Function; f != nil {
		body, explanation := statement.CutExplanation(text)
		text = fmt.Sprintf("%s\n```\n%s\n%s\n```\n%s", endLine(body), f.Cpp.Signature, f.Python.Signature, explanation)
	}
	bench := local.Workbench(p)
	defer bench.Close()
	return printing.WithExamples(ctx, bench, p, text, language)
}
