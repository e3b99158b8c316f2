package author

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
)

func (t Tools) isFolder(name string) bool {
	info, err := fs.Stat(t.Problem.FS, name)
	return err == nil && info.IsDir()
}

// isOutputs reports whether a solution is a folder of outputs, and no program.
func (t Tools) isOutputs(name string) bool {
	if t.Problem.Task.Type != problems.OutputTask || !t.isFolder(name) {
		return false
	}
	_, err := t.readFolder(name, false)
	return submitted.Why(err).Code() == "bundle.no_source"
}

func (t Tools) readFolder(name string, outputs bool) (judge.Source, error) {
	folder, err := fs.Sub(t.Problem.FS, name)
	if err != nil {
		return judge.Source{}, err
	}
	reader := submitted.Reader{Identify: t.Judge.Identify, Outputs: outputs, Graded: len(t.Problem.Task.Files) > 0}
	source, err := submitted.One(reader.Folder(folder))
	if err != nil {
		return judge.Source{}, i18n.Fail("check.in_file", "file", name, "why", err)
	}
	source.Name = name
	return source, nil
}

// Source reads one of the problem's solutions.
func (t Tools) Source(name string) (judge.Source, error) {
	if t.isFolder(name) {
		return t.readFolder(name, t.isOutputs(name))
	}
	data, err := fs.ReadFile(t.Problem.FS, name)
	return judge.Source{Name: name, Data: data}, err
}

// judgeSolution hands a solution in as a pupil would: for an output task, a program's outputs stand for it.
func (t Tools) judgeSolution(ctx context.Context, name string) (judge.Judgement, error) {
	t.Status(i18n.Text("progress.compiling", "file", name))
	source, err := t.Source(name)
	if err == nil && t.Problem.Task.Type == problems.OutputTask && !t.isOutputs(name) {
		source, err = t.outputsOf(ctx, source)
	}
	if failure, ok := errors.AsType[*judge.CompileError](err); ok {
		return judge.Judgement{Verdict: judge.CompileFailed, Notes: failure.Notes, CompileLog: failure.Log}, nil
	} else if err != nil {
		return judge.Judgement{}, err
	}
	return t.Judge.Judge(ctx, judge.Job{Problem: t.Problem, Source: source, Progress: func(p judge.Progress) {
		t.Status(i18n.Text("progress.judged", "file", name, "done", p.Done, "total", p.Total))
	}})
}

func (t Tools) outputsOf(ctx context.Context, source judge.Source) (judge.Source, error) {
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	program, err := bench.Compile(ctx, source)
	if err != nil {
		return judge.Source{}, err
	}
	defer program.Close()
	return bench.Outputs(ctx, program)
}

// taskWarnings finds a solution or a grader that pupils can download, a grader that no solution has tried,
// and a starting source that does not compile.
func (t Tools) taskWarnings(
	ctx context.Context, solutions []SolutionResult,
) (warnings []message.Text, err error) {
	task := t.Problem.Task
	for _, name := range slices.Concat(task.Offer, task.Start) {
		_, notSource := t.Judge.Identify(judge.Source{Name: name})
		isSolution := func(s SolutionResult) bool { return s.File == name && s.Judgement.Verdict == judge.Accepted }
		if slices.ContainsFunc(solutions, isSolution) || notSource == nil && slices.Contains(task.Files, name) {
			warnings = append(warnings, i18n.Text("check.readable", "file", name))
		}
	}
	for _, name := range task.Files {
		// A grader that was written from a signature needs no trying.
		if language, taken := t.takenLanguage(name); taken && task.Function == nil && !t.solvedIn(language, solutions) {
			warnings = append(warnings, i18n.Text("check.untried_grader", "file", name, "extension", path.Ext(name)))
		}
	}
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	for _, name := range task.Start {
		if _, taken := t.takenLanguage(name); !taken && task.Rules.Languages != nil {
			continue
		}
		source, err := t.Source(name)
		var program *judge.Program
		if err == nil {
			program, err = bench.CompileSubmission(ctx, source)
		}
		if err == nil {
			program.Close()
		} else {
			warnings = append(warnings, i18n.Text("check.starting_source", "file", name, "why", err))
		}
	}
	return warnings, ctx.Err()
}

// takenLanguage gives a file's language, and reports whether the problem takes it or a dialect of it.
func (t Tools) takenLanguage(file string) (language string, taken bool) {
	language, err := t.Judge.Identify(judge.Source{Name: file})
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	return language, err == nil && bench.TakesFamily(t.Judge.Family(language))
}

// languageFault tells of a listed language that no submission can be in, or is "".
func (t Tools) languageFault() message.Text {
	bench := t.Judge.Workbench(t.Problem)
	defer bench.Close()
	return message.TextOf(bench.CheckLanguages())
}

func (t Tools) solvedIn(language string, solutions []SolutionResult) bool {
	return slices.ContainsFunc(solutions, func(s SolutionResult) bool {
		return s.Judgement.Verdict == judge.Accepted && t.Judge.Family(s.Judgement.Language) == t.Judge.Family(language)
	})
}
