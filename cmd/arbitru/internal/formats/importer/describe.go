package importer

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Each function here words one Fact, as a list of messages that are shown with commas between them.

// remark puts an aside in brackets after the last message of a list.
func remark(list, aside message.Text) message.Text {
	if aside == "" {
		return list
	}
	parts := slices.Collect(list.Each())
	last := len(parts) - 1
	parts[last] = i18n.Text("import.fact.remark", "fact", parts[last], "aside", aside)
	return concat(parts)
}

// concat keeps equal messages, which message.Join would drop.
func concat(parts []message.Text) (list message.Text) {
	for _, part := range parts {
		list += part
	}
	return list
}

func countTests(tests []problems.Test, counts func(problems.Test) bool) (count int) {
	for _, t := range tests {
		if counts(t) {
			count++
		}
	}
	return count
}

func (p *conversion) describeTests(tests []problems.Test) message.Text {
	text := i18n.Text("import.fact.tests", "count", len(tests))
	if examples := countTests(tests, func(t problems.Test) bool { return t.Example }); examples > 0 {
		text += i18n.Text("import.fact.examples", "count", examples)
	}
	if len(p.Tests) < 2 || p.Tests[0].Run != nil || p.Tests[len(p.Tests)-1].Run != nil {
		return text
	}
	first, last := p.Tests[0], p.Tests[len(p.Tests)-1]
	text += i18n.Text("import.fact.test_range", "first", first.Input.Name, "last", last.Input.Name)
	if first.ID != 1 || last.ID != len(p.Tests) {
		text = remark(text, i18n.Text("import.fact.renumbered", "last", len(p.Tests)))
	}
	return text
}

func describePoints(problem *problems.Problem, tests []problems.Test) message.Text {
	const shown = 12
	var parts []message.Text
	var own, grouped []units.Points
	for _, t := range tests {
		if !t.Points.IsZero() {
			own = append(own, t.Points)
		}
	}
	summed := 0
	for _, g := range problem.Groups {
		if g.Rule == "sum" {
			summed++
		} else if !g.Points.IsZero() {
			grouped = append(grouped, g.Points)
		}
	}
	for _, equal := range stretches(own, units.Points.Equal) {
		parts = append(parts, i18n.Text("import.points.tests", "count", len(equal), "points", equal[0]))
	}
	for _, equal := range stretches(grouped, units.Points.Equal) {
		parts = append(parts, i18n.Text("import.points.groups", "count", len(equal), "points", equal[0]))
	}
	if len(parts) > shown {
		parts = append(parts[:shown], i18n.Verbatim("…"))
	}
	if !problem.FreePoints.IsZero() {
		parts = append(parts, i18n.Text("import.points.free", "points", problem.FreePoints))
	}
	if summed > 0 {
		parts = append(parts, i18n.Text("import.points.summed", "count", summed))
	}
	if len(parts) == 0 {
		return i18n.Text("import.points.total", "total", problem.MaxScore)
	}
	parts[0] = i18n.Text("import.points.total", "total", problem.MaxScore, "first", parts[0])
	return concat(parts)
}

func (p *conversion) describeIO(io problems.IO) message.Text {
	text := i18n.Text("import.io.streams")
	if io != (problems.IO{}) {
		text = i18n.Text("import.io.files", "input", io.Input, "output", io.Output)
	}
	if p.IOFrom == "" {
		return text
	}
	return remark(text, i18n.Text("import.io.from", "source", p.IOFrom))
}

func describeLimits(limits problems.Limits) message.Text {
	text := i18n.Text("import.fact.limits", "time", limits.Time, "memory", limits.Memory)
	if limits.Stack > 0 {
		text += i18n.Text("import.fact.stack", "size", limits.Stack)
	}
	if limits.Source > 0 {
		text += i18n.Text("import.fact.source_size", "size", limits.Source)
	}
	return text
}

func (p *conversion) describeCheck(c problems.Check, tests []problems.Test) message.Text {
	var text message.Text
	switch {
	case c.Interactor != nil:
		file := cmp.Or(p.Check.From, c.Interactor.File)
		text = i18n.Text("import.fact.interactor", "file", file, "protocol", c.Protocol)
	case c.Program != nil:
		file := cmp.Or(p.Check.From, c.Program.File)
		text = i18n.Text("import.fact.checker", "file", file, "protocol", c.Protocol)
	case c.Protocol != "":
		text = i18n.Text("import.fact.kattis_comparison")
	default:
		return i18n.Text("import.fact.comparison")
	}
	flags := tests[0].Flags
	if slices.ContainsFunc(tests, func(t problems.Test) bool { return !slices.Equal(t.Flags, flags) }) {
		text += i18n.Text("import.fact.varying_flags")
	} else if len(flags) > 0 {
		text += i18n.Text("import.fact.flags", "flags", joinFlags(flags))
	}
	return text
}

// describeTask is empty for an ordinary problem, whose submissions are whole programs.
func describeTask(task problems.Task, tests []problems.Test) message.Text {
	switch task.Type {
	case problems.OutputTask:
		return i18n.Text("import.fact.outputs", "stem", tests[0].Stem)
	case problems.FunctionTask:
		return i18n.Text("import.fact.function", "files", strings.Join(task.Files, ", "))
	case problems.FragmentTask:
		return i18n.Text("import.fact.fragment", "files", strings.Join(task.Files, ", "))
	default:
		return ""
	}
}

// describePrograms is empty for a problem that has no generator, model or validator.
func describePrograms(problem *problems.Problem, tests []problems.Test) message.Text {
	var clauses message.Text
	if generated := countTests(tests, func(t problems.Test) bool { return t.Generator != nil }); generated > 0 {
		clauses += i18n.Text("import.fact.generated", "count", generated)
	}
	if model := problem.Model; model != nil {
		clauses += i18n.Text("import.fact.model", "file", cmp.Or(model.File, model.Builtin))
	}
	if problem.Validator != nil {
		clauses += i18n.Text("import.fact.validator", "file", problem.Validator.File)
	}
	if clauses == "" {
		return ""
	}
	// Inside one message they are separated by semicolons.
	return i18n.Text("import.fact.programs", "clauses", clauses)
}
