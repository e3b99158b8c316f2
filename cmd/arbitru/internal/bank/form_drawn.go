package bank

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
	"arbitru/testgen"
)

const (
	usualDrawn = 20
	mostDrawn  = 1000
)

// drawn is the tests that a form takes from the description, for one subtask or for none.
type drawn struct {
	random  int
	special []string
}

func (d drawn) count() int { return d.random + len(d.special) }

func (d drawn) asTyped() (random, special string) {
	return strconv.Itoa(d.random), strings.Join(d.special, "\n")
}

// isCounted reports whether a block says only how many tests to draw, and so is a number in a form.
func isCounted(block *manifest.Table) bool {
	isPlan := block.Only("count", "plan", "planned", "groups") && block.Has("count")
	return (isPlan || block.Only("count", "groups")) && len(block.Texts("groups")) <= 1
}

// specialOf is the narrowing of a block that has nothing else but its group, and so is one line of a form.
func specialOf(block *manifest.Table) string {
	narrowing := strings.TrimSpace(block.Text("with"))
	if block.Only("with", "groups") && len(block.Texts("groups")) <= 1 && !strings.Contains(narrowing, "\n") {
		return narrowing
	}
	return ""
}

// blocksOnlyIn lists the blocks of one group, or with "" those of none.
func (e *Edit) blocksOnlyIn(group string) []*manifest.Table {
	return slices.DeleteFunc(e.manifest.All("tests"), func(block *manifest.Table) bool {
		return !slices.Equal(block.Texts("groups"), listOf(group))
	})
}

func (e *Edit) drawnIn(group string) (d drawn) {
	for _, block := range e.blocksOnlyIn(group) {
		if isCounted(block) {
			count, _ := strconv.Atoi(cmp.Or(block.Text("count"), "1")) // it has loaded
			d.random += count
		} else if narrowing := specialOf(block); narrowing != "" {
			d.special = append(d.special, narrowing)
		}
	}
	return d
}

// drawnFields are the two fields that ask for drawn tests, with their names.
type drawnFields struct{ random, special, randomField, specialField string }

// read checks the fields against the description, which may be narrowed. With no description nothing is drawn.
func (fields drawnFields) read(description *testgen.Description) (d drawn, err error) {
	d.special = items(fields.special, "\n")
	d.random, err = strconv.Atoi(cmp.Or(fields.random, "0"))
	switch {
	case err != nil || d.random < 0:
		return d, fields.badCount()
	case description == nil && len(d.special) > 0:
		return d, InField(fields.specialField, i18n.Refuse(i18n.Invalid, "bank.no_description"))
	case description == nil:
		return drawn{}, nil
	}
	for i, line := range strings.Split(fields.special, "\n") {
		if _, err := description.With(line); err != nil {
			return d, InField(fields.specialField,
				i18n.Refuse(i18n.Invalid, "form.bad_special", "line", i+1, "why", reasonOf(err)))
		}
	}
	return d, nil
}

func (fields drawnFields) badCount() error {
	return InField(fields.randomField, i18n.Refuse(i18n.Invalid, "bank.bad_count", "most", mostDrawn))
}

// applyDrawn changes the tests that are drawn from the description. Once there are subtasks, each draws its own.
func (p *placing) applyDrawn() error {
	loose := drawnFields{p.now.Random, p.now.Special, "random", "special"}
	if len(p.names) > 0 && !p.was.Mixed {
		if blankAsEmpty(loose.special) != "" {
			return InField("special", i18n.Refuse(i18n.Invalid, "form.special_outside"))
		}
		loose.random = "0"
	}
	room := mostDrawn
	if err := p.redraw("", loose, &room); err != nil {
		return err
	}
	for _, s := range p.was.Subtasks {
		if _, stays := p.names[s.ID]; !stays {
			p.setDrawn(s.Name(), drawn{})
		}
	}
	for row, s := range p.now.Subtasks {
		if s.Removed {
			continue
		}
		name := p.names[s.ID]
		before := p.drawnIn(name).count()
		fields := drawnFields{s.Random, s.Special, InRow("subtask_random", row), InRow("subtask_special", row)}
		if err := p.redraw(name, fields, &room); err != nil {
			return err
		}
		if s.Rule == sumRule && p.drawnIn(name).count() != before {
			return summedFault(row)
		}
	}
	return nil
}

// redraw gives a group the drawn tests that its fields ask for, and takes them from the room that is left.
func (p *placing) redraw(group string, fields drawnFields, room *int) error {
	description := p.description
	if description != nil && group != "" {
		description, _ = description.With(p.group(group).Text("with")) // if it fails, loading says why
		description = cmp.Or(description, p.description)
	}
	wanted, err := fields.read(description)
	switch {
	case err != nil:
		return err
	case wanted.random > max(*room, p.drawnIn(group).count())-len(wanted.special):
		return fields.badCount()
	case wanted.count() > 0 && p.needsAnswers():
		return InField("solution", i18n.Refuse(i18n.Invalid, "bank.no_solution"))
	}
	*room -= wanted.count()
	p.setDrawn(group, wanted)
	return nil
}

func (e *Edit) setDrawn(group string, wanted drawn) {
	if before := e.drawnIn(group).random; wanted.random != before {
		e.recount(group, before, wanted.random)
	}
	missing := slices.Clone(wanted.special)
	for _, block := range e.blocksOnlyIn(group) {
		narrowing := specialOf(block)
		if at := slices.Index(missing, narrowing); at >= 0 {
			missing = slices.Delete(missing, at, at+1)
		} else if narrowing != "" {
			e.manifest.Remove(block)
		}
	}
	for _, narrowing := range missing {
		e.addDrawn(group).Set("with", narrowing)
	}
}

func (e *Edit) recount(group string, before, now int) {
	counted := slices.DeleteFunc(e.blocksOnlyIn(group), func(block *manifest.Table) bool { return !isCounted(block) })
	switch {
	case e.from != nil && e.from.Task.Type == problems.OutputTask:
		e.recountOutputs(group, before, now)
		return
	case now > 0 && len(counted) == 1 && counted[0].Has("plan") && !counted[0].Has("planned"):
		counted[0].Set("count", now)
		return
	}
	for _, block := range counted {
		e.manifest.Remove(block)
	}
	if now > 0 {
		block := e.addDrawn(group)
		block.Set("plan", e.plan)
		block.Set("count", now)
	}
}

// addDrawn starts a block. It comes after the last one of its group, unless tests are named by their order.
func (e *Edit) addDrawn(group string) *manifest.Table {
	place := e.manifest.After("tests")
	own := e.blocksOnlyIn(group)
	if group != "" && len(own) > 0 && (e.from == nil || e.from.Task.Type != problems.OutputTask) {
		place = e.manifest.Past(own[len(own)-1])
	}
	block := e.manifest.Add("tests", place)
	block.Set("groups", listValue(listOf(group)))
	return block
}
