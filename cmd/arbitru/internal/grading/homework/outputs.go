package homework

import (
	"context"
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge/bundle"
	"arbitru/problems"
)

// An outputSet is one pupil's outputs for one problem, from one folder and one round of uploads.
type outputSet struct {
	outputKey
	Attempt
	owner owner
}

type outputKey struct {
	pupil, folder string
	problem, copy int
}

// markOutputs returns the entries as a layout should see them: with a plain source in place of each output,
// which would otherwise be taken for what a run left behind.
func (r *reader) markOutputs(entries []entry) []entry {
	r.wanting = map[string][]int{}
	for i, p := range r.Problems {
		if p.Task.Type != problems.OutputTask {
			continue
		}
		r.outputTasks = append(r.outputTasks, i)
		for _, test := range p.Tests(p.Seed) {
			name := bundle.OutputName(test.Stem + ".out")
			r.wanting[name] = append(r.wanting[name], i)
		}
	}
	seen := slices.Clone(entries)
	for i, e := range entries {
		if own := ownName(e.path); len(r.wanting) > 0 && !e.folder && bundle.OutputName(own) != "" {
			entries[i].output, seen[i].path = true, strings.TrimSuffix(e.path, own)+"main.c"
		}
	}
	return seen
}

func (r *reader) takeOutput(e entry, o owner) {
	name, copyOf := ownName(e.path), 0
	if r.wanting[bundle.OutputName(name)] == nil {
		name, copyOf = withoutCopyNumber(name), copyNumber(name)
	}
	candidates, evidence := r.wanting[bundle.OutputName(name)], byName
	for _, part := range slices.Backward(o.rest) {
		if named := r.matcher.named(part); len(named) == 1 {
			candidates = slices.DeleteFunc(named, func(p int) bool { return !slices.Contains(candidates, p) })
			evidence = byFolder
			break
		}
	}
	if o.name == "" {
		r.unused = append(r.unused, Unused{Path: e.path, Reason: o.whyNot})
		return
	}
	// Even a pupil with nothing to grade gets a row.
	r.pupil(o)
	refusal := Refusal{Fault: NoProblem, problems: candidates}
	switch {
	case len(candidates) == 0:
		// It may well be what a program for another problem wrote.
		refusal.routine = isRoutine(o.rest) || slices.ContainsFunc(r.Problems, func(p *problems.Problem) bool {
			return strings.EqualFold(p.IO.Output, name)
		})
		refusal.Reason = i18n.Text("homework.no_test")
		if !refusal.routine {
			refusal.problems = r.outputTasks
		}
	case len(candidates) > 1:
		refusal.Reason = i18n.Text("homework.ambiguous", "problems", r.matcher.either(candidates))
	case e.oversized:
		refusal.Fault, refusal.Reason = TooLarge, i18n.Text("homework.large_output", "limit", largestFile)
	case e.fault != "":
		refusal.Fault, refusal.Reason = Unreadable, e.fault
	default:
		set := r.outputSet(outputKey{o.key(), path.Dir(e.path), candidates[0], copyOf}, e, o)
		set.members, set.Evidence = append(set.members, member{name, e.file}), evidence
		set.Late = set.Late || o.late
		return
	}
	r.refuse(e, o, refusal)
}

func (r *reader) outputSet(key outputKey, first entry, o owner) *outputSet {
	for _, set := range slices.Backward(r.outputs) {
		if set.outputKey == key {
			return set
		}
	}
	set := &outputSet{key, first.attempt(o), o}
	set.Language, r.outputs = bundle.OutputLanguage, append(r.outputs, set)
	return set
}

// packOutputs makes one attempt of each set of outputs. A program that lies beside its outputs is not graded.
func (r *reader) packOutputs(ctx context.Context) {
	for _, set := range r.outputs {
		attempts := &r.pupil(set.owner).Attempts[set.problem]
		source, err := set.Source(ctx)
		if err != nil {
			refusal := Refusal{Fault: TooLarge, Reason: submitted.Why(err)}
			if refusal.Reason == "" {
				refusal = Refusal{Fault: Unreadable, Reason: unreadable(err)}
			}
			refusal.problems = []int{set.problem}
			r.refuse(entry{path: set.Path}, set.owner, refusal)
			continue
		}
		set.digest = sha256.Sum256(source.Data)
		r.digest.Write(set.digest[:])
		*attempts = slices.DeleteFunc(append(*attempts, set.Attempt), func(a Attempt) bool {
			if a.Language != bundle.OutputLanguage {
				reason := i18n.Text("homework.wants_outputs", "problem", r.Problems[set.problem].Name)
				r.unused = append(r.unused, Unused{Path: a.Path, Reason: reason, Routine: true})
			}
			return a.Language != bundle.OutputLanguage
		})
	}
}
