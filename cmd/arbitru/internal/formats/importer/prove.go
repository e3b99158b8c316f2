package importer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/olympiad/jury"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/judge/message"
	"arbitru/problems"
)

// mostSources bounds the time that one problem's proof takes.
const mostSources = 30

// prove keeps the jury's sources and, if it may, runs them. It leaves dir empty, and the problem ready to be written.
func (p *conversion) prove(ctx context.Context, dir string) error {
	if p.joined == nil {
		return nil
	}
	sources := p.jurySources()
	if !p.Options.Prove {
		for _, s := range sources {
			p.Texts[s.Name] = s.Text
		}
		if len(sources) > 0 {
			p.note("solutions", i18n.Text("import.fact.not_run", "count", len(sources)))
		}
		return nil
	}
	p.compileChecker(ctx)
	if len(sources) == 0 {
		p.adviseUnproved(i18n.Text("import.no_source"))
		return nil
	}
	proof, err := p.runJury(ctx, dir, sources)
	if err != nil {
		return err
	}
	// A checker that refuses outputs which equal the answers was written for an evaluator that we do not know.
	if checker := p.Check; !proof.Holds() && checker.Program != "" && p.Options.Checker+p.Options.Protocol == "" {
		again := p.jurySources()
		p.Check = incoming.Check{}
		if plain, err := p.runJury(ctx, dir, again); err != nil {
			return err
		} else if plain.Holds() && plain.Adopted.Tolerance == 0 {
			proof = plain
			p.Ask(questions.Checker, i18n.Text("import.checker_refuses",
				"file", checker.From, "kept", checker.Program))
		} else {
			p.Check = checker
		}
	}
	if err := os.RemoveAll(dir); err != nil {
		return &WriteError{err}
	}
	p.adopt(proof.Adopted)
	p.listSolutions(proof)
	return nil
}

func (p *conversion) runJury(ctx context.Context, dir string, sources []*jury.Source) (*jury.Proof, error) {
	proof := &jury.Proof{Judge: p.Options.Judge, Sources: sources, Allowed: p.allows, Tell: p.Options.Tell}
	proof.Build = func(change jury.Change) (*problems.Problem, error) { return p.buildWith(ctx, dir, change) }
	return proof, proof.Run(ctx)
}

// compileChecker finds the language in which an old checker compiles. If the archive's own compiles in none,
// it is left out, and the teacher is asked.
func (p *conversion) compileChecker(ctx context.Context) {
	checker, text := p.Check.Program, p.Texts[p.Check.Program]
	isHeader := func(name string) bool { return name != checker && path.Dir(name) == path.Dir(checker) }
	if checker == "" || slices.ContainsFunc(slices.Collect(maps.Keys(p.Texts)), isHeader) {
		return
	}
	name, isRefused := jury.NameToCompile(ctx, p.Options.Judge, checker, text)
	delete(p.Texts, checker)
	p.Check.Program = name
	p.Texts[name] = text
	if isRefused && p.Options.Checker == "" && p.Options.Protocol == "" {
		p.Ask(questions.Checker, i18n.Text("import.checker_uncompiled", "file", p.Check.From, "kept", name))
		p.Check, p.lacksChecker = incoming.Check{}, true
	}
}

// jurySources puts first those whose names promise full marks.
func (p *conversion) jurySources() (sources []*jury.Source) {
	taken := map[string]bool{}
	for _, promising := range []bool{true, false} {
		for _, s := range p.joined.Sources {
			isCopy := func(other *jury.Source) bool { return other.Text == s.Text }
			p.Use(s.File)
			if strings.Contains(incoming.StemOf(s.File), "100") != promising ||
				slices.ContainsFunc(sources, isCopy) || s.Text == p.Texts[p.Check.Program] {
				continue
			}
			if len(sources) == mostSources {
				p.Lose(i18n.Text("import.lost.many_sources", "most", mostSources))
				continue
			}
			// Stems differ too, as the extension may change.
			stem := cmp.Or(incoming.Slug(incoming.StemOf(s.File)), "source")
			for n, base := 2, stem; taken[strings.ToLower(stem)]; n++ {
				stem = fmt.Sprint(base, "-", n)
			}
			taken[strings.ToLower(stem)] = true
			name := "solutions/" + stem + incoming.ExtensionOf(s.File)
			sources = append(sources, &jury.Source{Name: name, Text: s.Text, IOName: s.IOName})
		}
	}
	return sources
}

// allows reports whether a change may be tried. It may not undo a flag, add a tolerance to a checker,
// or use the standard streams where the statement names files.
func (p *conversion) allows(c jury.Change) bool {
	mayRename := p.Options.IO == "" && isSafeName(c.IO) && (c.IO != "stdio" || p.joined.IOName == "")
	return (c.IO == "" || mayRename) && (!c.SkipLine || p.Options.SkipAnswerLines == 0) &&
		(c.Tolerance == 0 || p.Check.Protocol == "")
}

// buildWith writes a changed copy of the problem.
func (p *conversion) buildWith(ctx context.Context, dir string, change jury.Change) (*problems.Problem, error) {
	trial, problem := *p, *p.Problem
	problem.Tests, problem.Warnings, problem.Questions, trial.facts = nil, nil, nil, nil
	for _, t := range p.Tests {
		problem.Tests = append(problem.Tests, new(*t))
	}
	trial.Problem = &problem
	trial.adopt(change)
	if err := os.RemoveAll(dir); err != nil {
		return nil, &WriteError{err}
	}
	if err := trial.write(ctx, dir); err != nil {
		return nil, err
	}
	return load(ctx, dir)
}

func (p *conversion) adopt(c jury.Change) {
	note := func(change message.Text) {
		p.Advise(i18n.Text("import.adopted", "change", change))
	}
	if c.IO != "" {
		p.IOName = c.IO
		p.IOFrom = i18n.Text("import.io.jury")
		if c.IO == "stdio" {
			p.IOName = ""
			note(i18n.Text("import.streams"))
		} else {
			note(i18n.Text("import.files", "name", c.IO))
		}
	}
	if c.SkipLine {
		p.Options.SkipAnswerLines = 1
		note(i18n.Text("import.skipped_line"))
	}
	if c.Tolerance > 0 {
		// The tolerance of [check] is also relative, and so looser than the last decimal of a large number.
		written := strconv.FormatFloat(c.Tolerance, 'g', 7, 64)
		p.Check.Protocol = "kattis"
		for _, t := range p.Tests {
			t.Flags = []string{"case_sensitive", "float_absolute_tolerance", written}
		}
		// The jury's source needs this much, but the statement may allow more.
		change := i18n.Text("import.tolerance", "error", fmt.Sprintf("%.1g", c.Tolerance))
		p.Ask(questions.Answers, i18n.Text("import.adopted", "change", change))
	}
}
