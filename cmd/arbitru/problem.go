package main

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/course"
)

// inBank is the prefix that names a problem in the bank, even if a folder here has the same name.
const inBank = "bank:"

// findProblem is for a command that stores or reads submissions. Those on an exercise go by its place in the database.
func (a *app) findProblem(ctx context.Context, nameOrPath string) (bank.Problem, error) {
	name, isExercise := strings.CutPrefix(nameOrPath, course.Prefix)
	if !isExercise {
		return a.lookUpProblem(ctx, nameOrPath)
	}
	if course.Shipped().Find(name) == nil && !a.hasDatabase() {
		return bank.Problem{}, bank.ErrNoExercise(name)
	}
	db, err := a.openStore(ctx)
	if err != nil {
		return bank.Problem{}, err
	}
	return school.RecordsIn(db).PublicExercise(ctx, name)
}

// lookUpProblem takes an exercise or a built-in name, then a folder, then a name in the bank. It creates no database.
func (a *app) lookUpProblem(ctx context.Context, nameOrPath string) (bank.Problem, error) {
	if name, isExercise := strings.CutPrefix(nameOrPath, course.Prefix); isExercise {
		if course.Shipped().Find(name) == nil {
			// The database may have kept it from an earlier release.
			return a.findProblem(ctx, nameOrPath)
		}
		return new(bank.Bank).Exercise(name)
	}
	opened, unknown := problems.Open(nameOrPath)
	isFolder := exists(filepath.Join(nameOrPath, "problem.toml"))
	if unknown == nil {
		if opened.Dir == "" && isFolder {
			a.Logf("warning: %s is the built-in problem; for the folder here, write ./%[1]s\n", nameOrPath)
		}
		a.closers = append(a.closers, func() { opened.Close() })
		return bank.Problem{Problem: opened}, nil
	}
	if !isFolder && a.hasDatabase() {
		db, err := a.openStore(ctx)
		if err != nil {
			return bank.Problem{}, err
		}
		p, err := (&bank.Bank{Store: db}).Named(ctx, strings.TrimPrefix(nameOrPath, inBank))
		if !errors.Is(err, store.ErrNotFound) {
			return p, err
		}
	}
	if course.Shipped().Find(nameOrPath) != nil && !isFolder {
		return bank.Problem{}, badInput("%w; for the course's exercise, write %s%s", unknown, course.Prefix, nameOrPath)
	}
	return bank.Problem{}, badInput("%w", unknown)
}

func (a *app) openProblem(ctx context.Context, nameOrPath string) (*problems.Problem, error) {
	p, err := a.lookUpProblem(ctx, nameOrPath)
	return p.Problem, err
}

func (a *app) findProblems(ctx context.Context, namesOrPaths []string) (all []bank.Problem, err error) {
	for _, name := range namesOrPaths {
		p, err := a.findProblem(ctx, name)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other bank.Problem) bool { return other.Name == p.Name }) {
			return nil, badInput("two problems are named %s; give each once, and under a name of its own", p.Name)
		}
		a.warnOfQuestions(p)
		all = append(all, p)
	}
	return all, nil
}

// warnOfQuestions is for the commands that give marks on a problem without publishing it.
func (a *app) warnOfQuestions(p bank.Problem) {
	asked, err := questions.Read(p.FS)
	if err == nil && len(asked.Open()) > 0 {
		a.Logf("warning: the import of %s left %s open, which may change marks; \"arbitru verify\" lists them\n",
			p.Name, counted(len(asked.Open()), "question"))
	}
}

// openBoth opens the problem first, so that a mistyped name is reported before any work.
func (a *app) openBoth(ctx context.Context, nameOrPath string) (*problems.Problem, *judge.Local, error) {
	problem, err := a.openProblem(ctx, nameOrPath)
	if err != nil {
		return nil, nil, err
	}
	local, err := a.openJudge()
	return problem, local, err
}

// storedUnder selects a problem's submissions. If its folder is gone, it says so and goes by the name.
func (a *app) storedUnder(ctx context.Context, nameOrPath string) (filter store.Filter, found *problems.Problem, unknown error) {
	p, unknown := a.findProblem(ctx, nameOrPath)
	if unknown != nil {
		return store.Filter{Problem: nameOrPath}, nil, unknown
	}
	a.warnOfNamesake(ctx, nameOrPath, p)
	return store.Filter{Problem: p.Name, BankID: p.BankID}, p.Problem, nil
}

// warnOfNamesake is for commands on stored submissions, which a folder and its copy in the bank do not share.
func (a *app) warnOfNamesake(ctx context.Context, typed string, p bank.Problem) {
	if db, err := a.openStore(ctx); err == nil && p.Dir != "" {
		if _, err := (&bank.Bank{Store: db}).Named(ctx, p.Name); err == nil {
			a.Logf("warning: this is the folder %s; for its namesake in the bank, write %s%s\n", typed, inBank, p.Name)
		}
	}
}
