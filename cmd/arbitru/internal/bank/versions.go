package bank

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// Listing is a problem as its newest version describes it. A built-in one has no ids.
type Listing struct {
	store.BankProblem
	Newest int64
	Title  string
	Tags   []string
}

// HasDraft reports whether the newest version is one that pupils do not get.
func (l Listing) HasDraft() bool { return l.Newest != l.VersionID }

// Matches reports whether each word is in the name, the title or a tag, whatever its case and accents.
func (l Listing) Matches(words string) bool {
	text := names.Unaccented(l.Name + " " + l.Title + " " + strings.Join(l.Tags, " "))
	lacks := func(word string) bool { return !strings.Contains(text, word) }
	return !slices.ContainsFunc(strings.Fields(names.Unaccented(words)), lacks)
}

// List has every problem, drafts too, and then the built-in ones.
func (b *Bank) List(ctx context.Context) (all []Listing, err error) {
	rows, err := b.Store.NewestVersions(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if !NamesExercise(row.BankProblem.Name) {
			all = append(all, Listing{row.BankProblem, row.Newest, row.Title, row.Tags})
		}
	}
	for _, name := range problems.Builtins() {
		p, err := b.Named(ctx, name)
		if err != nil {
			return nil, err
		}
		all = append(all, Listing{BankProblem: store.BankProblem{Name: name}, Title: p.Title, Tags: p.Tags})
	}
	return all, nil
}

// CheckReady refuses to have a version published unless it is still the newest, and its findings are in.
// If they have faults, it takes despiteFaults. Nothing gets it past an open question.
func CheckReady(ctx context.Context, q *store.Queries, p Problem, despiteFaults bool) error {
	_, errStale := ifNewest(ctx, q, p.Name, p.VersionID)
	version, err := q.BankVersionByID(ctx, p.VersionID)
	if err := cmp.Or(errStale, err); err != nil {
		return err
	}
	asked, err := questions.Read(p.FS)
	if err != nil {
		return err
	}
	switch found := FindingsOf(version); {
	case len(asked.Open()) > 0:
		return i18n.Refuse(i18n.Conflict, "question.open")
	case !found.Done:
		return i18n.Refuse(i18n.Conflict, "bank.unchecked")
	case !found.Sound() && !despiteFaults:
		return i18n.Refuse(i18n.Conflict, "bank.faulty")
	}
	return nil
}

// Discard deletes the versions after the published one, which no assignment can have. p is the newest.
func (b *Bank) Discard(ctx context.Context, p Problem) error { return b.drop(ctx, p, false) }

// Remove deletes a problem that no assignment or submission has. p is its newest version.
func (b *Bank) Remove(ctx context.Context, p Problem) error { return b.drop(ctx, p, true) }

func (b *Bank) drop(ctx context.Context, p Problem, whole bool) error {
	var kept int64
	err := b.Store.Write(ctx, func(q *store.Queries) error {
		banked, err := ifNewest(ctx, q, p.Name, p.VersionID)
		if err != nil {
			return err
		}
		if !whole {
			kept = banked.VersionID
		}
		if kept == 0 {
			if err := checkUnused(ctx, q, banked.ID); err != nil {
				return err
			}
		}
		err = errors.Join(q.DeletePiecesAfter(ctx, banked.ID, kept), q.DeleteVersionsAfter(ctx, banked.ID, kept))
		if err != nil || kept != 0 {
			return err
		}
		// The roster lists the published problems, and practice offers them from there.
		return errors.Join(q.DeleteBankProblem(ctx, banked.ID), q.RaiseRevision(ctx))
	})
	if err == nil {
		b.loaded.Delete(p.VersionID)
		b.updateChecks(ctx)
	}
	return err
}

func checkUnused(ctx context.Context, q *store.Queries, id int64) error {
	uses, err := q.BankProblemUses(ctx, id)
	if uses.Assignments+uses.Submissions > 0 {
		return i18n.Refuse(i18n.Conflict, "bank.in_use",
			"assignments", uses.Assignments, "submissions", uses.Submissions)
	}
	return err
}
