package bank

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"arbitru/problems"
)

const manifestName = "problem.toml"

// A manifest is a valid problem.toml, cut into its tables. A change rewrites only the key that it is about,
// so comments, order and the keys that no form knows all stay.
type manifest struct{ tables []*table }

// A table is a header and the lines below it. The first has no header, and no name.
type table struct {
	name, header string
	lines        []line
}

// A line is a key with its value, if it has one, and whatever follows up to the next key.
type line struct{ key, pair, rest string }

// parseManifest takes a text that has loaded.
func parseManifest(text string) (*manifest, error) {
	m, err := cutManifest(text)
	if err != nil || !slices.ContainsFunc(m.tables[0].lines, line.isTable) {
		return m, err
	}
	// Tables written as limits = {…} or limits.time = … get their headers, at the cost of the comments.
	var all map[string]any
	if err := toml.Unmarshal([]byte(text), &all); err != nil {
		return nil, err
	}
	plain, err := toml.Marshal(all)
	if err != nil {
		return nil, err
	}
	return cutManifest(string(plain))
}

func (l line) isTable() bool {
	return slices.Contains([]string{"task", "io", "limits", "input", "tests", "solutions"}, l.key)
}

func cutManifest(text string) (*manifest, error) {
	text = strings.TrimSuffix(text, "\n") + "\n"
	current := &table{lines: []line{{}}}
	m, done := &manifest{[]*table{current}}, 0
	upTo := func(end int) { current.lines[len(current.lines)-1].rest, done = text[done:end], end }
	var parser unstable.Parser
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		key := node.Key()
		key.Next()
		name, at := string(key.Node().Data), int(key.Node().Raw.Offset)
		upTo(strings.LastIndexByte(text[:at], '\n') + 1)
		if start := done; node.Kind == unstable.KeyValue {
			done = int(node.Raw.Offset + node.Raw.Length)
			current.lines = append(current.lines, line{key: name, pair: text[start:done]})
		} else {
			done = at + strings.IndexByte(text[at:], '\n') + 1
			current = &table{name: name, header: current.cutHeading() + text[start:done], lines: []line{{}}}
			m.tables = append(m.tables, current)
		}
	}
	upTo(len(text))
	return m, parser.Error()
}

var heading = regexp.MustCompile(`\n((?:#.*\n)+)$`)

// cutHeading takes off the comments that end a table, as they speak of the next.
func (t *table) cutHeading() string {
	last := &t.lines[len(t.lines)-1]
	found := heading.FindStringSubmatch(last.rest)
	if found == nil {
		return ""
	}
	last.rest = strings.TrimSuffix(last.rest, found[1])
	return found[1]
}

func (m *manifest) String() string {
	var text strings.Builder
	for _, t := range m.tables {
		text.WriteString(t.header)
		for _, l := range t.lines {
			text.WriteString(l.pair + l.rest)
		}
	}
	return text.String()
}

func (m *manifest) all(name string) []*table {
	return slices.DeleteFunc(slices.Clone(m.tables), func(t *table) bool { return t.name != name })
}

// keepSource comes before a change of name, which a grader's include of the submission would not survive.
func (m *manifest) keepSource(p *problems.Problem) {
	if p != nil && p.Task.Source != "" && m.get("task", "source") == "" {
		m.set("task", "source", p.Task.Source)
	}
}

// get reads a key of a table that may be missing.
func (m *manifest) get(name, key string) string {
	for _, t := range m.all(name) {
		return t.text(key)
	}
	return ""
}

// set removes the key if the value is "".
func (m *manifest) set(name, key string, value any) {
	if len(m.all(name)) == 0 && value != "" {
		m.insert(name, "[%s]\n", m.before("tests"))
	}
	for _, t := range m.all(name) {
		t.set(key, value)
	}
}

// before is the place of the first table of a name, and after the one past the last. With none, both are the end.
func (m *manifest) before(name string) int {
	if at := slices.IndexFunc(m.tables, func(t *table) bool { return t.name == name }); at >= 0 {
		return at
	}
	return len(m.tables)
}

func (m *manifest) after(name string) int {
	if all := m.all(name); len(all) > 0 {
		return slices.Index(m.tables, all[len(all)-1]) + 1
	}
	return len(m.tables)
}

// add starts one more of a list of tables, such as [[tests]].
func (m *manifest) add(name string, at int) *table { return m.insert(name, "[[%s]]\n", at) }

func (m *manifest) insert(name, header string, at int) *table {
	if above := m.tables[at-1].lines; !strings.HasSuffix(above[len(above)-1].rest, "\n\n") {
		above[len(above)-1].rest += "\n"
	}
	t := &table{name: name, header: fmt.Sprintf(header, name), lines: []line{{}}}
	if at < len(m.tables) {
		t.lines[0].rest = "\n"
	}
	m.tables = slices.Insert(m.tables, at, t)
	return t
}

func (m *manifest) remove(gone *table) {
	m.tables = slices.DeleteFunc(m.tables, func(t *table) bool { return t == gone })
}

func (t *table) find(key string) int {
	return slices.IndexFunc(t.lines, func(l line) bool { return l.key == key })
}

func (t *table) has(key string) bool { return t.find(key) >= 0 }

// only reports whether the table has no keys but these, if even those.
func (t *table) only(keys ...string) bool {
	return !slices.ContainsFunc(t.lines, func(l line) bool { return l.key != "" && !slices.Contains(keys, l.key) })
}

// texts gives a key's value, or the items of its list.
func (t *table) texts(key string) (all []string) {
	var values map[string]any
	if at := t.find(key); at < 0 || toml.Unmarshal([]byte(t.lines[at].pair), &values) != nil {
		return nil
	}
	items, isList := values[key].([]any)
	if !isList {
		items = []any{values[key]}
	}
	for _, item := range items {
		all = append(all, fmt.Sprint(item))
	}
	return all
}

func (t *table) text(key string) string { return strings.Join(t.texts(key), "") }

func (t *table) set(key string, value any) {
	switch at, last := t.find(key), &t.lines[len(t.lines)-1]; {
	case value == "" && at >= 0:
		t.lines[at] = line{rest: strings.TrimPrefix(t.lines[at].rest, "\n")}
	case value == "":
	case at >= 0:
		t.lines[at].pair = encodePair(key, value)
	default:
		// The blank lines that end a table stay at its end.
		own := 0
		if last.key != "" {
			own = strings.IndexByte(last.rest, '\n') + 1
		}
		added := line{key, encodePair(key, value), "\n" + last.rest[own:]}
		last.rest = last.rest[:own]
		t.lines = append(t.lines, added)
	}
}

func encodePair(key string, value any) string {
	pair, _ := toml.Marshal(map[string]any{key: value}) // it is a text, a number or a list of texts
	if text, isText := value.(string); isText && strings.Contains(text, "\n") {
		pair, _ = toml.Marshal(struct {
			V string `toml:",multiline"`
		}{text})
		pair = append([]byte(key), pair[len("V"):]...)
	}
	return string(bytes.TrimSuffix(pair, []byte("\n")))
}
