package importer

import (
	"cmp"
	"context"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/pelletier/go-toml/v2"

	"arbitru/cmd/arbitru/internal/i18n"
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

// whileMeasuring is the time limit under which solutions show what they need.
const whileMeasuring = 20 * time.Second

// allowForMeasuring sets a wide time limit for now, if the true one will be derived. Otherwise it drops the rule.
func (p *conversion) allowForMeasuring() {
	if p.TimeRule != nil && p.Limits.Time == 0 && p.Options.Time == 0 && p.Options.Slowest != nil {
		p.Limits.Time = whileMeasuring
	} else {
		p.TimeRule = nil
	}
}

// deriveTime measures the solutions of the problem in dir, and sets its time limit by the format's rule.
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
		return cmp.Or[error](ctx.Err(), missingLimit{i18n.Fail("import.refusal.underived_time", "why", err)})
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
