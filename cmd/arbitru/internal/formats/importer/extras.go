package importer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems"
)

// extrasTables are the part of problem.toml that comes from incoming.Extras.
type extrasTables struct {
	FreePoints any    `toml:"free_points,omitempty"`
	Model      string `toml:"model,omitempty"`
	Task       struct {
		Type   string   `toml:"type,omitempty"`
		Files  []string `toml:"files,omitempty"`
		Source string   `toml:"source,omitempty"`
		Offer  []string `toml:"offer,omitempty"`
	} `toml:"task,omitempty"`
	Build struct {
		Flags map[string][]string `toml:"flags,inline,omitempty"`
	} `toml:"build,omitempty"`
	Input struct {
		Validator string `toml:"validator"`
	} `toml:"input,omitempty"`
}

func (p *conversion) extrasTables() (t extrasTables) {
	if !p.FreePoints.IsZero() {
		t.FreePoints = pointsValue(p.FreePoints)
	}
	t.Model, t.Input.Validator, t.Build.Flags = p.Model, p.Validator, p.BuildFlags
	t.Task.Type, t.Task.Source = string(p.Task.Type), p.Task.Source
	t.Task.Files, t.Task.Offer = p.Task.Files, p.Task.Offer
	return t
}

// describeExtras has a fact only for what the problem has.
func describeExtras(problem *problems.Problem, tests []problems.Test) (facts []Fact) {
	switch task := problem.Task; task.Type {
	case problems.OutputTask:
		facts = append(facts, Fact{"task", fmt.Sprintf("outputs, such as %s.out for %[1]s.in", tests[0].Stem)})
	case problems.FunctionTask, problems.FragmentTask:
		text := fmt.Sprintf("a %s, built with %s", task.Type, strings.Join(task.Files, ", "))
		facts = append(facts, Fact{"task", text})
	}
	var made []string
	generated := slices.DeleteFunc(slices.Clone(tests), func(t problems.Test) bool { return t.Generator == nil })
	if n := len(generated); n > 0 {
		made = append(made, count(n, "input")+" generated when needed")
	}
	if model := problem.Model; model != nil {
		made = append(made, "answers by "+cmp.Or(model.File, model.Builtin))
	}
	if problem.Validator != nil {
		made = append(made, "inputs validated by "+problem.Validator.File)
	}
	if len(made) > 0 {
		facts = append(facts, Fact{"programs", strings.Join(made, "; ")})
	}
	return facts
}

// whileMeasuring is the time limit under which solutions show what they need.
const whileMeasuring = 20 * time.Second

// allowForMeasuring stands in a time limit if the true one can be derived, and otherwise drops the rule.
func (p *conversion) allowForMeasuring() {
	if p.TimeRule != nil && p.Limits.Time == 0 && p.Options.Time == 0 && p.Options.Slowest != nil {
		p.Limits.Time = whileMeasuring
	} else {
		p.TimeRule = nil
	}
}

// deriveTime gives the problem in dir the time limit that its format's rule does.
func (p *conversion) deriveTime(ctx context.Context, dir string) error {
	rule := p.TimeRule
	if rule == nil {
		return nil
	}
	problem, err := load(ctx, dir)
	if err != nil {
		return err
	}
	defer problem.Close()
	slowest, err := p.Options.Slowest(ctx, problem)
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%w time limit, and none can be derived: %w; give one, like --time 0.5s",
			ErrNoLimits, err))
	}
	p.Limits.Time = rule.Step * time.Duration(max(1, math.Ceil(rule.Factor*float64(slowest)/float64(rule.Step))))
	p.Advise(i18n.Text("import.derived_time", "limit", p.Limits.Time, "factor", rule.Factor,
		"slowest", slowest.Round(time.Millisecond)))
	text, err := toml.Marshal(p.manifest())
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, manifestName), text, 0o666)
	}
	if err != nil {
		return &WriteError{err}
	}
	return nil
}
