package testgen

import (
	"slices"
	"strings"
)

// A requirement is a require line. It is attached to the first step after which it can be decided.
type requirement struct {
	*Claim
	line int
	uses []use
	// scalars is set if it uses only single current values and no list. Parse can then check it too.
	scalars bool
	// plain is the same condition as a formula, which is many times quicker, or nil.
	plain *formula
}

// A use is one item as a requirement sees it: what it gave in the current turn
// of the innermost block that holds them both.
type use struct {
	step    int
	depth   int  // of that block
	single  bool // no repeat lies between that block and the item
	current bool // a scalar right in that block
}

func (d *Description) parseRequire(t *tokens, block int) {
	written := 0
	environment := map[string]any{}
	uses := make([]use, len(d.steps))
	for i := range d.steps {
		s := &d.steps[i]
		written += len(s.requires)
		scope := block
		for scope >= i {
			scope = d.steps[scope].parent
		}
		uses[i] = use{i, d.depth(scope), s.loop <= scope, s.isScalar() && s.parent == scope}
		s.expose(environment, keptValues{}, uses[i].single)
	}
	text := strings.TrimSpace(t.condition)
	claim, err := d.compile(text, environment)
	switch {
	case block+1 == len(d.steps):
		t.fail("describe.require_first")
	case err != nil:
		t.fail("describe.bad_require", "why", err)
	case written == maxRequires:
		t.fail("describe.too_many_requires", "count", maxRequires)
	}
	if t.err != nil {
		return
	}
	r := &requirement{Claim: claim, line: t.line, scalars: true}
	last := block + 1
	for _, name := range claim.names {
		if i, found := d.find(name); found && !slices.Contains(r.uses, uses[i]) {
			r.uses = append(r.uses, uses[i])
			r.scalars = r.scalars && uses[i].current
			last = max(last, i)
			for outer := d.steps[i].parent; outer != outermost && !uses[i].current; outer = d.steps[outer].parent {
				d.steps[outer].watched = append(d.steps[outer].watched, i)
			}
		}
	}
	if r.scalars {
		r.plain = d.plainCondition(text, block)
	}
	for d.steps[last].parent != block {
		last = d.steps[last].parent
	}
	d.steps[last].requires = append(d.steps[last].requires, r)
}

// plainCondition compiles a require as the condition of a when, which is quicker than expr. It returns nil unless
// the text is such a condition, and means the same to both.
func (d *Description) plainCondition(text string, block int) *formula {
	lines, err := splitLines(text)
	if err != nil || len(lines) != 1 || strings.ContainsAny(text, "/%^\\") {
		return nil
	}
	f := d.parserAt(lines[0], len(d.steps), block).condition()
	if lines[0].err != nil || lines[0].peek() != "" {
		return nil
	}
	return f
}

// A memory holds the values of one input, as far as formulas, requirements and claims need them.
type memory struct {
	*Description
	values []int64
	kept   []*keptValues // by step; nil unless someone needs the values
	count  int64         // of the values and letters so far
	views  map[*requirement]*view
	effort meter
}

// A view is the environment of a requirement, in which a list is rebuilt only if it has changed.
type view struct {
	environment map[string]any
	versions    [][2]int
}

func (d *Description) newMemory() memory {
	m := memory{Description: d, values: newValues(), kept: make([]*keptValues, len(d.steps))}
	for i := range d.steps {
		for _, r := range d.steps[i].requires {
			for _, u := range r.uses {
				if !u.current {
					m.kept[u.step] = &keptValues{}
				}
			}
		}
	}
	return m
}

// startTurn notes where the values of a turn of block i begin.
func (m *memory) startTurn(i int, position int64) {
	m.values[positionSlots+i] = position
	for _, j := range m.steps[i].watched {
		m.kept[j].startTurn(m.depth(i))
	}
}

// unmet returns the first requirement of s that does not hold, among all or only those on scalars.
func (m *memory) unmet(s *step, onlyScalars bool) (*requirement, error) {
	for _, r := range s.requires {
		if onlyScalars && !r.scalars {
			continue
		}
		if holds, err := m.holds(r); err != nil {
			return r, errorAt(r.line, "describe.require_fails", "condition", r.text, "why", err)
		} else if !holds {
			return r, nil
		}
	}
	return nil, nil
}

func (m *memory) holds(r *requirement) (bool, error) {
	if r.plain != nil {
		if result, err := r.plain.eval(m.values); err == nil {
			return result == 1, nil
		}
	}
	// The steps are counted over the whole input, or a require in a long repeat could take hours.
	m.effort.allowed = baseSteps + stepsPerValue*int(m.count)
	return r.run(m.environmentOf(r), &m.effort)
}

func (m *memory) environmentOf(r *requirement) map[string]any {
	v := m.views[r]
	if v == nil {
		if m.views == nil {
			m.views = map[*requirement]*view{}
		}
		v = &view{map[string]any{}, slices.Repeat([][2]int{{-1}}, len(r.uses))}
		m.views[r] = v
	}
	for k, u := range r.uses {
		s := &m.steps[u.step]
		kept := m.kept[u.step]
		switch {
		case u.current && s.words == nil && s.decimals == 0:
			v.environment[s.name] = int(m.values[u.step])
		case u.current:
			s.expose(v.environment, keptValues{values: m.values[u.step : u.step+1]}, true)
		case v.versions[k] != kept.version():
			v.versions[k] = kept.version()
			s.expose(v.environment, kept.thisTurn(u.depth), u.single)
		}
	}
	return v.environment
}

// allows reports whether the requirements that the current values decide hold after s.
func (m *memory) allows(s *step) bool {
	r, _ := m.unmet(s, true) // one that cannot be decided is reported when an input meets it
	return r == nil
}
