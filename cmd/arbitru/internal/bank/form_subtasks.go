package bank

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
	"arbitru/testgen"
)

// Subtask is a group of tests in a Form.
type Subtask struct {
	// ID is what the form's tests name it by. That of a stored group has the group's name.
	ID     string
	Points string
	// Requirement is the value of the input's first number, or "" for any.
	Requirement, Bounds string
	Rule                string
	// Random and Special are as in Form.
	Random, Special string
	Removed         bool
}

const (
	storedPrefix = "stored/"
	// InSeveral stands for the subtask of a test that is in more than one, which the form can only leave so.
	InSeveral = "several"

	worstRule, sumRule = "worst", "sum"
	mostSubtasks       = 100
)

// NewSubtask is a row to fill in.
func NewSubtask(id string) Subtask { return Subtask{ID: id, Rule: worstRule, Random: "10"} }

// Name is that of the stored group, or "" for a new subtask.
func (s Subtask) Name() string {
	if name, stored := strings.CutPrefix(s.ID, storedPrefix); stored {
		return name
	}
	return ""
}

// IsBlank reports whether it is a new row in which nothing was written.
func (s Subtask) IsBlank() bool {
	return s.Name() == "" && strings.TrimSpace(s.Points+s.Requirement+s.Bounds+s.Special) == ""
}

// HasSubtasks reports whether any is left.
func (f Form) HasSubtasks() bool {
	return slices.ContainsFunc(f.Subtasks, func(s Subtask) bool { return !s.Removed })
}

func (f Form) subtask(id string) (s Subtask, found bool) {
	if at := slices.IndexFunc(f.Subtasks, func(s Subtask) bool { return s.ID == id && !s.Removed }); at >= 0 {
		return f.Subtasks[at], true
	}
	return s, false
}

// subtaskOf gives the ID for a test that is in these groups.
func subtaskOf(groups []string) string {
	switch groups = slices.Compact(slices.Sorted(slices.Values(groups))); len(groups) {
	case 0:
		return ""
	case 1:
		return storedPrefix + groups[0]
	default:
		return InSeveral
	}
}

func (e *Edit) showSubtasks(f *Form) {
	tests := e.from.Tests(e.from.Seed)
	for _, group := range e.from.Groups {
		points := group.Points
		for _, test := range tests {
			if slices.Contains(test.Groups, group.Name) {
				points = points.Add(test.Points)
			}
		}
		s := Subtask{ID: storedPrefix + group.Name, Points: pointsAsTyped(points), Rule: group.Rule}
		s.Requirement, s.Bounds = splitRequirement(e.from.Description, group.With)
		s.Random, s.Special = e.drawnIn(group.Name).asTyped()
		f.Subtasks = append(f.Subtasks, s)
	}
	isLoose := func(test problems.Test) bool { return len(test.Groups) == 0 && !test.Points.IsZero() }
	f.ManySubtasks = len(f.Subtasks) > mostSubtasks
	f.Mixed = f.ManySubtasks || len(f.Subtasks) > 0 && slices.ContainsFunc(tests, isLoose)
	if !e.from.FreePoints.IsZero() {
		f.Free = pointsAsTyped(e.from.FreePoints)
	}
	f.Total = pointsAsTyped(e.from.Total)
}

var leadingValue = regexp.MustCompile(`^(\S+?)\s*:\s*(\d)\s*(?:,\s*(.*))?$`)

// splitRequirement shows a group's narrowing on one line, with the requirement that it starts with apart.
func splitRequirement(description *testgen.Description, narrowing string) (requirement, bounds string) {
	var lines []string
	for _, line := range items(testgen.Significant(narrowing), "\n") {
		lines = append(lines, strings.TrimSuffix(line, ","))
	}
	bounds = strings.Join(lines, ", ")
	if match := leadingValue.FindStringSubmatch(bounds); match != nil {
		if name, found := description.Selector(); found && name == match[1] {
			return match[2], match[3]
		}
	}
	return "", bounds
}

// narrowing gives the inputs of the subtask in a row, as a group states them.
func (s Subtask) narrowing(row int, description *testgen.Description) (string, error) {
	if s.Requirement == "" && s.Bounds == "" {
		return "", nil
	}
	if description == nil {
		field := "subtask_bounds"
		if s.Bounds == "" {
			field = "subtask_requirement"
		}
		return "", InField(InRow(field, row), i18n.Refuse(i18n.Invalid, "form.bounds_undescribed"))
	}
	written := s.Bounds
	if s.Requirement != "" {
		name, found := description.Selector()
		if !found {
			return "", InField(InRow("subtask_requirement", row), i18n.Refuse(i18n.Invalid, "form.no_selector"))
		}
		number, _ := strconv.Atoi(s.Requirement) // 0, for any other text, is no requirement's
		chosen := name + ": " + strconv.Itoa(number)
		if _, err := description.With(chosen); err != nil {
			return "", InField(InRow("subtask_requirement", row),
				i18n.Refuse(i18n.Invalid, "form.bad_requirement", "name", name))
		}
		written = chosen + ";" + written
	}
	narrowing, err := description.Narrowing(written)
	if err != nil {
		return "", InField(InRow("subtask_bounds", row),
			i18n.Refuse(i18n.Invalid, "form.bad_bounds", "number", row+1, "why", reasonOf(err)))
	}
	return narrowing, nil
}

// applySubtasks writes the groups that stay or are new, and returns their names by ID. Their tests come afterwards.
func (e *Edit) applySubtasks(was, f Form, description *testgen.Description) (names map[string]string, err error) {
	if len(f.Subtasks) > max(mostSubtasks, len(was.Subtasks)) {
		return nil, InField("subtasks", i18n.Refuse(i18n.Invalid, "form.too_many_subtasks", "most", mostSubtasks))
	}
	names = map[string]string{}
	for row, s := range f.Subtasks {
		if s.Removed {
			continue
		}
		old, stored := was.subtask(s.ID)
		if !stored {
			old = Subtask{Rule: worstRule}
		}
		group := e.group(old.Name())
		if group == nil {
			group = e.addGroup()
		}
		names[s.ID] = group.Text("name")
		if err := e.applyScoring(group, row, old, s); err != nil {
			return nil, err
		}
		rebounded := s.Requirement != old.Requirement || s.Bounds != old.Bounds
		if !rebounded && f.Description == was.Description {
			continue
		}
		narrowing, err := s.narrowing(row, description)
		if err != nil {
			return nil, err
		}
		// The requirement's number may have another name now.
		if rebounded || s.Requirement != "" && !fits(description, group.Text("with")) {
			group.Set("with", narrowing)
		}
	}
	return names, nil
}

func fits(description *testgen.Description, narrowing string) bool {
	_, err := description.With(narrowing)
	return err == nil
}

func (e *Edit) group(name string) *manifest.Table {
	for _, group := range e.manifest.All("groups") {
		if group.Text("name") == name {
			return group
		}
	}
	return nil
}

func (e *Edit) addGroup() *manifest.Table {
	place, number := e.manifest.Before("tests"), len(e.manifest.All("groups"))+1
	if number > 1 {
		place = e.manifest.After("groups")
	}
	for e.group(strconv.Itoa(number)) != nil {
		number++
	}
	group := e.manifest.Add("groups", place)
	group.Set("name", strconv.Itoa(number))
	return group
}

// applyScoring sets a group's points and its rule.
func (e *Edit) applyScoring(group *manifest.Table, row int, old, s Subtask) error {
	if s.Points == old.Points && s.Rule == old.Rule && old.ID != "" {
		return nil
	}
	points, err := parsePoints(s.Points)
	if err != nil {
		return InField(InRow("subtask_points", row), i18n.Refuse(i18n.Invalid, "form.bad_points", "number", row+1))
	}
	if s.Rule == sumRule {
		return summedFault(row)
	}
	isKnown := s.Rule == old.Rule || s.Rule == worstRule || s.Rule == problems.EachRule
	if !isKnown || s.Rule == problems.EachRule && !e.standsAlone(group) {
		return InField(InRow("subtask_rule", row), i18n.Refuse(i18n.Invalid, "form.entangled", "number", row+1))
	}
	e.repointed = true
	group.Set("points", pointsValue(points))
	if s.Rule == old.Rule {
		return nil
	}
	group.Set("rule", s.Rule)
	if s.Rule == worstRule {
		group.Set("rule", "")
	}
	for _, block := range e.blocksOf(group.Text("name")) {
		dropOwnPoints(block)
	}
	return nil
}

// summedFault is for a change to a group whose tests have their own points, which the form has no fields for.
func summedFault(row int) error {
	return InField(InRow("subtask_rule", row), i18n.Refuse(i18n.Invalid, "form.summed", "number", row+1))
}

func (e *Edit) blocksOf(group string) []*manifest.Table {
	return slices.DeleteFunc(e.manifest.All("tests"), func(block *manifest.Table) bool {
		return !slices.Contains(block.Texts("groups"), group)
	})
}

// standsAlone reports whether a group needs no other, and shares no test with one.
func (e *Edit) standsAlone(group *manifest.Table) bool {
	isShared := func(block *manifest.Table) bool { return len(block.Texts("groups")) > 1 }
	return len(group.Texts("needs")) == 0 && !slices.ContainsFunc(e.blocksOf(group.Text("name")), isShared)
}

func dropOwnPoints(block *manifest.Table) {
	if !holdsExamples(block) {
		block.Set("points", "")
		block.Set("splits", "")
	}
}
