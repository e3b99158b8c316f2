package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/similar"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/cmd/arbitru/internal/terminal"
	"arbitru/judge/bundle"
)

type similarOptions struct {
	scope         scopeOptions
	out, language string
	json          bool
	threshold     float64
	// leastInJSON is the least similarity that JSON lists. It is 0 unless a threshold is given, so that scripts can
	// rank all pairs.
	leastInJSON float64
}

func (a *app) similarCommand() *cobra.Command {
	options := similarOptions{threshold: similar.Threshold}
	command := &cobra.Command{
		Use:   "similar PROBLEM",
		Short: "Find stored submissions that may be copies of one another",
		Long: `Compare each user's best and latest submissions to a problem with everyone else's. Copies share
what few others have: statements, names, comments, strings and slips in spacing. What comes from the
problem's starter, statement or solutions does not count.

The table and the page show the pairs that reach the threshold, each with its reasons. --json gives
every pair that shares anything, unless --threshold is given. Similarity is evidence, not a verdict.`,
		Example: `  arbitru similar gondola
  arbitru similar gondola --out similar.html --threshold 0.4`,
		Args:              wants,
		ValidArgsFunction: completeProblem,
		RunE: func(c *cobra.Command, args []string) error {
			if c.Flags().Changed("threshold") {
				options.leastInJSON = options.threshold
			}
			return a.similar(c.Context(), args[0], options)
		},
	}
	command.Flags().StringVar(&options.out, "out", "", "write the sources side by side to this HTML `FILE`")
	show := func(value float64) string { return fmt.Sprint(value) }
	command.Flags().Var(parsed[float64]{&options.threshold, parseSimilarity, show},
		"threshold", "show pairs from this `SIMILARITY`, such as 0.4 or 40%")
	options.scope.classFlag(command, "compare only the pupils of this `CLASS`")
	options.scope.assignmentFlag(command, "compare only the work in the assignment of this `ID`")
	inFlag(command, &options.language)
	jsonFlag(command, &options.json)
	return command
}

func parseSimilarity(text string) (float64, error) {
	if percent, found := strings.CutSuffix(text, "%"); found {
		text = percent + "e-2"
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil && value >= 0 && value <= 1 {
		return value, nil
	}
	return 0, errors.New("write a number from 0 to 1, such as 0.4, or a percentage, such as 40%")
}

func (a *app) similar(ctx context.Context, nameOrPath string, options similarOptions) error {
	extension := strings.ToLower(filepath.Ext(options.out))
	if options.out != "" && extension != ".html" && extension != ".htm" {
		return badInput("--out writes a web page, so %s must end in .html", options.out)
	}
	problem, comparison, err := a.compareStored(ctx, nameOrPath, options.scope)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, user := range comparison.Partial {
		a.Logf("The source of %s is very long; only its start was compared.\n", user)
	}
	if options.out != "" {
		write := func(w io.Writer) error {
			return report.WriteSimilar(w, options.language, problem, comparison, options.threshold)
		}
		if err := disk.Replace(options.out, write); err != nil {
			return cannotWrite(options.out, err)
		}
		defer a.Logf("Wrote %s.\n", options.out)
	}

	least := options.threshold
	if options.json {
		least = options.leastInJSON
	}
	pairs := comparison.AtLeast(least)
	if comparison.Omitted > 0 && len(pairs) == len(comparison.Pairs) {
		a.Logf("Only the %d most similar pairs are given.\n", len(pairs))
	}
	switch {
	case comparison.Users < 2:
		a.Logf("Nothing to compare: %s needs submissions from two users, and has %d.\n", problem, comparison.Users)
	case options.json:
		for _, pair := range pairs {
			a.JSON(report.PairAsJSON(pair))
		}
	case len(pairs) == 0:
		a.Logf("No two of the %d sources have a similarity of %.4g%% or more.\n", comparison.Sources, 100*least)
	default:
		a.similarTable(comparison, least)
	}
	for _, code := range comparison.Common {
		a.Logf("%s\n", i18n.English(report.CommonNote(code)))
	}
	return nil
}

func (a *app) similarTable(comparison similar.Comparison, least float64) {
	var rows [][]terminal.Cell
	pairs := comparison.AtLeast(least)
	// In a large group, the reasons of the pairs that bring in a new pupil are enough.
	const few = 20
	joining := similar.Joining(pairs)
	for i, pair := range pairs {
		first, second := terminal.Text(pair.A.User), terminal.Text(pair.B.User)
		rows = append(rows, []terminal.Cell{terminal.Number(i18n.English(report.Likeness(pair))), first, second})
		if joining[i] || len(pairs) <= few {
			for _, reason := range i18n.EachInEnglish(report.PairReasons(pair)) {
				rows = append(rows, []terminal.Cell{{Text: "    " + reason, Spans: true}})
			}
		}
	}
	a.Table([]string{"similarity", "user", "user"}, rows)
	a.Printf("\n")
	for _, text := range comparison.Identical {
		a.Printf("Identical text: %s\n", i18n.English(report.IdenticalUsers(text)))
	}
	for _, group := range comparison.SimilarGroups(least) {
		if len(group) > 2 {
			a.Printf("A group of %d: %s\n", len(group), strings.Join(group, ", "))
		}
	}
	a.Printf("%s\n", i18n.English(i18n.Text("copies.caution")))
}

// compareStored returns the problem's name, and the comparison of its sources.
// The problem's folder need not exist any more if the database knows its name.
func (a *app) compareStored(ctx context.Context, nameOrPath string, o scopeOptions) (string, similar.Comparison, error) {
	var none similar.Comparison
	if nameOrPath == "" {
		return "", none, badInput("PROBLEM is empty")
	}
	filter, problem, unknown := a.storedUnder(ctx, nameOrPath)
	records, everyone, within, err := a.openScope(ctx, o)
	if err != nil {
		return "", none, err
	}
	if pupils := within.pupils(); pupils != nil {
		filter.People = roster.IDs(pupils)
	}
	if within.assignment != nil {
		entry, err := entryFor(within.assignment, nameOrPath, filter.Problem)
		if err != nil {
			return "", none, err
		}
		filter.AssignmentID, filter.BankID = entry.AssignmentID, entry.BankID
		// The pupils were given the assignment's version.
		if assigned, err := records.Bank.Of(ctx, entry); err == nil {
			problem = assigned.Problem
		}
	}
	var results []store.Result
	err = records.Store.Results(ctx, filter, func(r store.Result) error {
		if p := everyone.Person(r.PersonID); p != nil && !r.Overridden() {
			r.User = everyone.Label(p)
			results = append(results, r)
		}
		return nil
	})
	if err != nil {
		return "", none, err
	}
	if len(results) == 0 && unknown != nil {
		return "", none, badInput("no stored submission is for %q, and %w", nameOrPath, unknown)
	}
	if slices.ContainsFunc(results, func(r store.Result) bool { return r.Language == bundle.OutputLanguage }) {
		a.Logf("Outputs are not compared, since the right ones are all alike.\n")
	}
	if problem == nil {
		a.Logf("warning: the files of %s were not found, so code from its starter or solutions may count as shared\n",
			filter.Problem)
	}
	sources, err := grading.Suspects(ctx, records.Store, results, grading.Whereabouts{Roster: everyone})
	if err != nil {
		return "", none, err
	}
	return filter.Problem, similar.Compare(sources, grading.GivenBy(problem)), nil
}
