package problemset

import (
	"context"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
)

// placeLone decides what each single or unnumbered test is: an evaluator's leftover, an example, or a problem.
func (y *Year) placeLone(ctx context.Context, lone, all []*set) {
	isAnswer := func(f archive.File) bool { return !numbered.IsInput(f) }
	// A .out is what a source wrote when the jury tried it.
	isTrusted := func(f archive.File) bool { return isAnswer(f) && incoming.ExtensionOf(f) != ".out" }
	whole := slices.Clone(y.problems)
	for _, s := range lone {
		y.name(s, all)
		first, isTest := s.files[0].Name, slices.ContainsFunc(s.files, isTrusted)
		owners := slices.DeleteFunc(slices.Clone(whole), func(p *Problem) bool {
			return !p.answersTo(s.name) && (slices.Contains(y.known, s.name) || !p.Holds(first) && !p.ownsPlace(first))
		})
		isLeftover := func(p *Problem) bool {
			return !isTest && p.answersTo(s.name) ||
				slices.ContainsFunc(p.sets, func(own *set) bool { return own.holds(ctx, s) })
		}
		switch {
		case !slices.ContainsFunc(s.files, isAnswer), slices.ContainsFunc(owners, isLeftover):
		case len(owners) > 0:
			for _, p := range owners {
				p.ask(questions.Tests, i18n.Text("import.lone_test", "files", incoming.ListFiles(s.files)))
			}
		case isTest:
			y.place(ctx, s)
		default:
			y.trials = append(y.trials, s)
		}
	}
}

// Missing is what looks like a problem, and has no tests.
type Missing struct {
	Name string
	// Trial is the folder of the one input, with a program's output, that it does have. It may be "".
	Trial string
}

// Testless lists what a statement, rounds.xml or a lone input speaks of, and no problem answers to.
func (y *Year) Testless() (missing []Missing) {
	var names []string
	for _, d := range y.papers {
		isOwner := func(p *Problem) bool { return p.owns(d) && len(d.names) < 2 }
		if !d.isStatement || slices.ContainsFunc(y.problems, isOwner) {
			continue
		}
		names = append(names, d.names...)
		// A statement that names no input file is known by its own file's name, unless that names a known problem.
		if len(d.names) == 0 && sections.MatchString(d.Text) && len(mentioned(path.Base(d.file.Name), y.known)) == 0 {
			names = append(names, fold(incoming.StemOf(d.file)))
		}
	}
	for _, r := range y.rounds {
		names = append(names, r.Name)
	}
	trials := map[string]string{}
	for _, s := range y.trials {
		names, trials[s.name] = append(names, s.name), s.folder
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if !slices.ContainsFunc(y.problems, func(p *Problem) bool { return p.answersTo(name) }) {
			missing = append(missing, Missing{name, trials[name]})
		}
	}
	return missing
}
