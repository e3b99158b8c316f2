package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/internal/tomlfile"
	"arbitru/testgen"
)

const (
	coverPlan    = "cover"
	defaultCover = 20
)

// drawn is how a block takes its tests from the description.
type drawn struct {
	description *testgen.Description
	digest      string
	cases       []testgen.Case // one for each test of a plan, or else one for all
	planned     bool
	fair        bool
	named       int // in a fair plan, the tests that keep their edge case
	// omitsValidator is set if there is a validator but digest does not cover it. The problem's digest then does.
	omitsValidator bool
}

func (l *loader) readWith(t tomlfile.Table, b *block) {
	if l.Description == nil {
		t.Fail("", "loader.nothing_makes_tests")
		return
	}
	written := t.Text("with")
	plan := choice(t, "plan", []string{coverPlan, FairPlanName})
	d := &drawn{planned: plan != "", fair: plan == FairPlanName}
	narrowing := testgen.Significant(written)
	b.drawn = d
	b.identity = "with " + strings.Join(strings.Fields(narrowing), "")
	b.origin = oneLine(written)
	groups := l.narrowToGroups(t, d)
	var err error
	d.description, err = d.description.With(written)
	failInText(t, "with", withinGroups(err, groups))
	if t.Err() != nil {
		return
	}
	d.cases = []testgen.Case{{Size: int(t.Integer("size", 1, math.MaxInt32))}}
	if d.planned {
		refuseBeside(t, "plan", "seed", "size")
		if !t.Has("count") {
			b.count = defaultCover
		}
		planned := b.count
		if t.Has("planned") {
			planned = int(t.Integer("planned", 1, maxTests))
		}
		d.cases = d.description.CoverFrom(planned, b.count)
		if d.fair {
			l.checkFairPlan(t)
			d.named = openCases(d.cases)
		}
	} else if t.Has("planned") {
		t.Fail("planned", "loader.planned_without_plan", "plan", strconv.Quote(coverPlan))
	}
	parts := []string{testgen.Significant(l.describe), narrowing}
	for _, group := range groups {
		parts = append(parts, testgen.Significant(group.With))
		b.identity += " in " + strings.Join(strings.Fields(testgen.Significant(group.With)), "")
	}
	// The validator decides which draw becomes the test, so it belongs in the digest. It is left out for the kinds
	// of block that the first release had, because their recipes are stored and must not change.
	if l.Validator != nil && (d.planned || groups != nil || t.Has("size") || t.Has("seed")) {
		parts = append(parts, "validator "+l.Validator.Digest)
	} else {
		d.omitsValidator = l.Validator != nil
	}
	d.digest = digestOf(parts...)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// narrowToGroups sets d's description to the inputs that all the block's groups allow. It returns the groups that
// have a narrowing.
func (l *loader) narrowToGroups(t tomlfile.Table, d *drawn) (groups []Group) {
	d.description = l.Description
	for _, name := range l.groupNames(t, "groups") {
		group := l.Groups[l.groupIndex(name)]
		if group.With == "" {
			continue
		}
		narrowed, err := d.description.With(group.With)
		if err != nil {
			t.Fail("groups", "loader.disjoint_groups", "group", strconv.Quote(name), "why", reasonOf(err))
			break
		}
		d.description = narrowed
		groups = append(groups, group)
	}
	return groups
}

// reasonOf leaves out the line that an error from testgen names.
func reasonOf(err error) message.Text {
	if located, ok := errors.AsType[*testgen.Error](err); ok {
		return located.Reason
	}
	return message.TextOf(err)
}

// withinGroups adds to a narrowing's error what a group had already narrowed, which may be its cause.
func withinGroups(err error, groups []Group) error {
	if err == nil || groups == nil {
		return err
	}
	return message.NewError("loader.within_group",
		"why", reasonOf(err), "group", strconv.Quote(groups[0].Name), "narrowing", oneLine(groups[0].With))
}

func (l *loader) readGroupWith(t tomlfile.Table) string {
	narrowing := t.Text("with")
	if t.Has("with") && l.Description == nil {
		t.Fail("with", "loader.with_without_description")
	} else if t.Has("with") {
		_, err := l.Description.With(narrowing)
		failInText(t, "with", err)
	}
	return narrowing
}

// caseOf returns the case of the block's test k, and what that adds to its seed and its recipe.
func (d *drawn) caseOf(k int) (c testgen.Case, key string) {
	if c = d.cases[min(k, len(d.cases)-1)]; d.planned || c.Size > 0 {
		key = fmt.Sprintf(" case %t %d %s", d.planned, c.Size, c.With)
	}
	return c, key
}

func (p *Problem) setDrawn(test *Test, b *block, k int) {
	c, key := b.drawn.caseOf(k)
	seed := test.Seed
	test.Draw = func(w io.Writer, attempt int) error { return b.drawn.description.Draw(w, c, seed, attempt) }
	test.Redraws = p.Validator != nil
	test.Origin = Origin{b.drawnName(c)}
	test.Recipe = digestOf("describe", strconv.Itoa(testgen.Version), b.drawn.digest+key, strconv.FormatInt(seed, 10))
	// The validator's arguments decide which attempt becomes the test.
	if len(b.validatorArgs) > 0 {
		test.Recipe = digestOf(append([]string{test.Recipe}, b.validatorArgs...)...)
	}
}

// drawnName names a test of the block that is drawn as the case c.
func (b *block) drawnName(c testgen.Case) message.Text {
	switch {
	case c.Name != "" && b.origin != "":
		return message.With("test_name.narrowed", "name", c.Name, "narrowing", b.origin)
	case c.Size > 0 && !b.drawn.planned:
		size := message.With("test_name.up_to_size", "size", c.Size)
		if b.origin == "" {
			return size
		}
		return message.With("test_name.both", "first", b.origin, "second", size)
	}
	return cmp.Or(c.Name, verbatim(b.origin), message.With("test_name.random"))
}
