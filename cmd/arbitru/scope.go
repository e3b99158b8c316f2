package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
)

// scopeOptions are --class and --assignment.
type scopeOptions struct {
	class      string
	assignment int
}

func (o *scopeOptions) classFlag(command *cobra.Command, usage string) {
	command.Flags().StringVar(&o.class, "class", "", usage)
}

func (o *scopeOptions) assignmentFlag(command *cobra.Command, usage string) {
	countFlag(command, &o.assignment, "assignment", 1<<30, usage)
}

// A scope is the class and the assignment that a command is limited to. Each is nil if it was not named.
type scope struct {
	class      *roster.Class
	assignment *roster.Assignment
}

func (o scopeOptions) find(r *roster.Roster) (s scope, err error) {
	if o.class != "" {
		s.class, err = r.FindClass(o.class)
	}
	if o.assignment != 0 && err == nil {
		s.assignment, err = r.FindAssignment(int64(o.assignment), s.class)
	}
	return s, err
}

func (a *app) openScope(ctx context.Context, o scopeOptions) (school.Records, *roster.Roster, scope, error) {
	records, everyone, err := a.openSchool(ctx)
	if err != nil {
		return records, nil, scope{}, err
	}
	within, err := o.find(everyone)
	return records, everyone, within, err
}

// pupils lists the pupils in the scope. It returns nil if the scope is the whole school.
func (s scope) pupils() []*roster.Person {
	switch {
	case s.class != nil:
		return append([]*roster.Person{}, s.class.Pupils...)
	case s.assignment != nil:
		return append([]*roster.Person{}, s.assignment.Pupils()...)
	default:
		return nil
	}
}

// entryFor finds an assignment's problem by its name, given what the user typed for it.
// An exercise and its namesake are never taken for each other.
func entryFor(a *roster.Assignment, typed, name string) (store.AssignmentProblem, error) {
	entry, found := a.Problem(name)
	if bank.NamesExercise(typed) {
		name = typed
	}
	if !found || bank.FullName(entry) != name {
		return entry, notInAssignment(name, a)
	}
	return entry, nil
}

func notInAssignment(problem string, a *roster.Assignment) error {
	var names []string
	for _, entry := range a.Problems {
		if bank.IsExercise(entry) {
			entry.Name = bank.FullName(entry)
		} else if entry.BankID != 0 && entry.Folder == "" {
			entry.Name = inBank + entry.Name
		}
		names = append(names, entry.Name)
	}
	return badInput("assignment %d has no problem %s; it has %s", a.ID, problem, strings.Join(names, ", "))
}

// String gives "9A #3".
func (s scope) String() string {
	var words []string
	if s.class != nil {
		words = append(words, s.class.Name)
	}
	if s.assignment != nil {
		words = append(words, fmt.Sprint("#", s.assignment.ID))
	}
	return strings.Join(words, " ")
}
