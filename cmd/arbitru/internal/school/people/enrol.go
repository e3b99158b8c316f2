package people

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/classlist"
	"arbitru/cmd/arbitru/internal/school/roster"
)

// Action is what loading a list does with one of its rows.
type Action string

// The actions. All but the first two are about someone who is already known.
const (
	Add  Action = "add"
	Skip Action = "skip"
	// Keep changes nothing, but that a pupil with no account gets one.
	Keep   Action = "keep"
	Rename Action = "rename"
	Move   Action = "move"
	// Join adds the class to the pupil's others, as for a club.
	Join      Action = "join"
	BringBack Action = "back"
)

// Choice is one thing that a row may mean.
type Choice struct {
	Action Action
	Person *roster.Person
}

// Key names a choice in a form.
func (c Choice) Key() string {
	if c.Person == nil {
		return string(c.Action)
	}
	return fmt.Sprint(c.Action, c.Person.ID)
}

// Row is a listed pupil with all that the row may mean. The first choice holds unless the teacher picks another.
type Row struct {
	classlist.Pupil
	Choices []Choice
	// Repeats is set for a row with the name and class of another. It is left out unless the teacher says otherwise.
	Repeats bool
}

// LacksClass reports whether a row would leave its pupil in no class.
func (row Row) LacksClass() bool {
	return row.Class == "" && slices.Contains([]Action{Add, Move, BringBack}, row.Choices[0].Action)
}

// HasNamesake reports whether a row would be a new pupil, though it may mean a known one.
func (row Row) HasNamesake() bool {
	return row.Choices[0].Action == Add && slices.ContainsFunc(row.Choices, func(c Choice) bool {
		return c.Person != nil && names.Within(c.Person.Name, row.Name)
	})
}

// Plan says what loading a list would do. A row is taken for a known pupil only within that pupil's own class. A
// namesake elsewhere, or a removed one, is offered as a choice. Pupils for whom may is false are never offered.
func Plan(r *roster.Roster, pupils []classlist.Pupil, may func(*roster.Person) bool) []Row {
	rows, taken := make([]Row, len(pupils)), map[*roster.Person]bool{}
	// Each round matches names more loosely, among the pupils whom no row has matched yet.
	for _, round := range []struct {
		action Action
		same   func(a, b string) bool
	}{
		{Keep, func(a, b string) bool { return a == b }},
		{Rename, func(string, string) bool { return true }},
	} {
		for i, pupil := range pupils {
			rows[i].Pupil = pupil
			// Before people had ids, a namesake was stored as "Ana Pop (5B)" or "Ana Pop (2)".
			marked := slices.Concat(r.Namesakes(pupil.Name+" "+pupil.Class), r.Namesakes(pupil.Name+" 2"))
			for _, p := range slices.Concat(r.Namesakes(pupil.Name), marked) {
				if rows[i].Choices == nil && !taken[p] && may(p) && round.same(p.Name, pupil.Name) &&
					isAtHome(r, p, pupil) {
					rows[i].Choices, taken[p] = []Choice{{round.action, p}}, true
				}
			}
		}
	}
	for i := range rows {
		row := &rows[i]
		if row.Choices != nil && row.Choices[0].Action == Rename {
			row.Choices = append(row.Choices, Choice{Keep, row.Choices[0].Person})
		}
		row.Choices = append(row.Choices, Choice{Action: Add})
		row.Choices = append(row.Choices, offers(r, row.Pupil, func(p *roster.Person) bool {
			return !taken[p] && may(p)
		})...)
		row.Choices = append(row.Choices, Choice{Action: Skip})
	}
	holdBackRepeats(rows)
	return rows
}

// holdBackRepeats keeps a row that was typed twice from making a second account.
func holdBackRepeats(rows []Row) {
	type pupil struct{ name, class string }
	pupilOf := func(row Row) pupil { return pupil{names.Unordered(row.Name), roster.ClassKey(row.Class)} }
	listed := map[pupil]bool{}
	for _, row := range rows {
		if row.Choices[0].Action != Add {
			listed[pupilOf(row)] = true
		}
	}
	for i, row := range rows {
		if row.Choices[0].Action == Add && listed[pupilOf(row)] {
			others := roster.Where(row.Choices, func(c Choice) bool { return c.Action != Skip })
			rows[i].Choices, rows[i].Repeats = append([]Choice{{Action: Skip}}, others...), true
		}
		listed[pupilOf(row)] = true
	}
}

// isAtHome reports whether a known pupil is already in the class that the list gives.
func isAtHome(r *roster.Roster, p *roster.Person, pupil classlist.Pupil) bool {
	if p.Teacher || p.Removed {
		return false
	}
	if len(p.Classes) == 0 && len(p.Former) == 0 {
		return p.Account || p.Name == pupil.Name
	}
	return pupil.Class == "" || p.In(r.ClassNamed(pupil.Class))
}

func offers(r *roster.Roster, pupil classlist.Pupil, free func(*roster.Person) bool) (choices []Choice) {
	class := r.ClassNamed(pupil.Class)
	for _, p := range r.Namesakes(pupil.Name) {
		switch {
		case p.Teacher || !free(p):
		case p.Removed:
			choices = append(choices, Choice{BringBack, p})
		case pupil.Class != "" && !p.In(class):
			choices = append(choices, Choice{Move, p}, Choice{Join, p})
		}
	}
	// A pupil of the class who matches no row may be on the list under a corrected name.
	if class != nil {
		for _, p := range class.Pupils {
			if free(p) && names.Alike(p.Name, pupil.Name) {
				choices = append(choices, Choice{Rename, p})
			}
		}
	}
	return choices
}

// Enrol carries out each row's first choice, all or none, and returns the new passwords.
// New classes become the teacher's, and a pupil who is moved leaves only the classes that may returns true for.
func (o Office) Enrol(
	ctx context.Context, rows []Row, teacher int64, may func(*roster.Class) bool,
) (slips []Slip, err error) {
	rows = roster.Where(rows, func(row Row) bool { return row.Choices[0].Action != Skip })
	passwords, err := Draw(ctx, len(roster.Where(rows, Row.needsPassword)))
	if err != nil {
		return nil, err
	}
	err = o.Change(ctx, func(c roster.Change) error {
		r, seen := placing{c, map[string]int64{}, teacher}, map[int64]bool{}
		for _, row := range rows {
			id, err := r.enrol(ctx, row, may)
			if err == nil && seen[id] {
				err = i18n.Refuse(i18n.Invalid, "refusal.chosen_twice", "name", row.Name)
			}
			seen[id] = true
			if err == nil && row.needsPassword() {
				err = setPassword(ctx, c, id, passwords[len(slips)])
				slips = append(slips, Slip{id, passwords[len(slips)].Text})
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	return slips, err
}

func (row Row) needsPassword() bool {
	p := row.Choices[0].Person
	return p == nil || !p.Account || p.Removed
}

func (r placing) enrol(ctx context.Context, row Row, may func(*roster.Class) bool) (id int64, err error) {
	name, err := CleanName(row.Name)
	if err != nil {
		return 0, i18n.Refuse(i18n.Invalid, "refusal.bad_row", "name", fmt.Sprintf("%.40q", row.Name), "why", err)
	}
	choice := row.Choices[0]
	if choice.Action == Add {
		if id, err = addAccount(ctx, r.Change, name, row.Class, false); err != nil {
			return 0, err
		}
		return id, r.join(ctx, id, row.Class)
	}
	p := r.Before.Person(choice.Person.ID)
	switch {
	case p == nil:
		return 0, errGone
	case slices.Contains([]Action{Move, BringBack}, choice.Action):
		return p.ID, r.move(ctx, p, may, row.Class)
	case choice.Action == Rename:
		err = r.RenamePerson(ctx, name, p.ID)
	}
	return p.ID, errors.Join(err, r.join(ctx, p.ID, row.Class))
}
