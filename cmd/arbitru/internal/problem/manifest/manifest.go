// Package manifest edits a problem.toml and keeps all that it is not asked to change. It knows TOML, and not what
// the keys mean.
package manifest

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"arbitru/problems/plaintext"
)

// Name is the name of the file in a problem's folder.
const Name = "problem.toml"

// A Manifest is a valid problem.toml, cut into its tables. A change rewrites only the key that it is about,
// so comments, order and the keys that no form knows all stay.
type Manifest struct {
	tables []*Table
	// crlf is set if the file's lines ended as on Windows.
	crlf bool
}

// A Table is a header and the lines below it. The first has no header, and no name.
type Table struct {
	name, header string
	lines        []line
	// parsed has the values of the pairs that have been read, as an editor asks for each many times.
	parsed map[string][]string
}

// A line is a key with its value, if it has one, and whatever follows up to the next key.
type line struct{ key, pair, rest string }

// Read cuts up the problem.toml of a folder that has loaded.
func Read(folder fs.FS) (*Manifest, error) {
	data, err := fs.ReadFile(folder, Name)
	if err != nil {
		return nil, err
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	m, err := Parse(plaintext.PlainSpaces(text))
	if err == nil {
		m.crlf = bytes.ContainsRune(data, '\r')
	}
	return m, err
}

// Parse cuts up the text of a problem.toml that has loaded.
func Parse(text string) (*Manifest, error) {
	text = strings.TrimSuffix(text, "\n") + "\n"
	current := &Table{lines: []line{{}}}
	m := &Manifest{tables: []*Table{current}}
	done := 0
	upTo := func(end int) { current.lines[len(current.lines)-1].rest, done = text[done:end], end }
	var parser unstable.Parser
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		key := node.Key()
		key.Next()
		name := string(key.Node().Data)
		at := int(key.Node().Raw.Offset)
		upTo(strings.LastIndexByte(text[:at], '\n') + 1)
		start := done
		if node.Kind == unstable.KeyValue {
			done = int(node.Raw.Offset + node.Raw.Length)
			current.lines = append(current.lines, line{key: name, pair: text[start:done]})
		} else {
			for key.Next() {
				name += "." + string(key.Node().Data)
			}
			done = at + strings.IndexByte(text[at:], '\n') + 1
			comments := current.lines[len(current.lines)-1].cutHeading()
			current = &Table{name: name, header: comments + text[start:done], lines: []line{{}}}
			m.tables = append(m.tables, current)
		}
	}
	upTo(len(text))
	return m, parser.Error()
}

var heading = regexp.MustCompile(`\n((?:#.*\n)+)$`)

// cutHeading removes and returns the comments at the end of l, which belong to the table that follows.
func (l *line) cutHeading() string {
	found := heading.FindStringSubmatch(l.rest)
	if found == nil {
		return ""
	}
	l.rest = strings.TrimSuffix(l.rest, found[1])
	return found[1]
}

func (m *Manifest) String() string {
	var text strings.Builder
	for _, t := range m.tables {
		text.WriteString(t.header)
		for _, l := range t.lines {
			text.WriteString(l.pair + l.rest)
		}
	}
	return text.String()
}

// Bytes gives the file in UTF-8, with the line ends that it had.
func (m *Manifest) Bytes() []byte {
	if m.crlf {
		return []byte(strings.ReplaceAll(m.String(), "\n", "\r\n"))
	}
	return []byte(m.String())
}

// Under returns the table that follows another as one of its keys, such as [solutions.groups], or nil.
func (m *Manifest) Under(t *Table, key string) *Table {
	if at := slices.Index(m.tables, t) + 1; at < len(m.tables) && m.tables[at].name == t.name+"."+key {
		return m.tables[at]
	}
	return nil
}

// All lists the tables of a name.
func (m *Manifest) All(name string) []*Table {
	m.unfold(name)
	return slices.DeleteFunc(slices.Clone(m.tables), func(t *Table) bool { return t.name != name })
}

// First is the first table of a name, or nil.
func (m *Manifest) First(name string) *Table {
	for _, t := range m.All(name) {
		return t
	}
	return nil
}

// Get reads a key of a table that may be missing.
func (m *Manifest) Get(name, key string) string {
	if t := m.First(name); t != nil {
		return t.Text(key)
	}
	return ""
}

// Set removes the key if the value is "".
func (m *Manifest) Set(name, key string, value any) {
	if len(m.All(name)) == 0 && value != "" {
		m.insert(name, "[%s]\n", m.Before("tests"))
	}
	for _, t := range m.All(name) {
		t.Set(key, value)
	}
}

// Before is the place of the first table of a name, or the end if there is none.
func (m *Manifest) Before(name string) int {
	if all := m.All(name); len(all) > 0 {
		return slices.Index(m.tables, all[0])
	}
	return len(m.tables)
}

// After is the place past the last table of a name, or the end if there is none.
func (m *Manifest) After(name string) int {
	if all := m.All(name); len(all) > 0 {
		return m.Past(all[len(all)-1])
	}
	return len(m.tables)
}

// Past is the place just after a table.
func (m *Manifest) Past(t *Table) int { return slices.Index(m.tables, t) + 1 }

// Repeat adds, after one of a list of tables, another with the same keys.
func (m *Manifest) Repeat(t *Table) *Table {
	twin := m.Add(t.name, m.Past(t))
	for _, l := range t.lines {
		if l.key != "" {
			twin.Copy(l.key, t)
		}
	}
	return twin
}

// Add starts one more of a list of tables, such as [[tests]].
func (m *Manifest) Add(name string, at int) *Table { return m.insert(name, "[[%s]]\n", at) }

func (m *Manifest) leaveBlankLine(before int) {
	if above := m.tables[before-1].lines; !strings.HasSuffix(above[len(above)-1].rest, "\n\n") {
		above[len(above)-1].rest += "\n"
	}
}

func (m *Manifest) insert(name, header string, at int) *Table {
	m.leaveBlankLine(at)
	t := &Table{name: name, header: fmt.Sprintf(header, name), lines: []line{{}}}
	if at < len(m.tables) {
		t.lines[0].rest = "\n"
	}
	m.tables = slices.Insert(m.tables, at, t)
	return t
}

// Remove takes out a table with its comments.
func (m *Manifest) Remove(gone *Table) {
	m.tables = slices.DeleteFunc(m.tables, func(t *Table) bool { return t == gone })
}

func (t *Table) find(key string) int {
	return slices.IndexFunc(t.lines, func(l line) bool { return l.key == key })
}

// Has reports whether the key is written.
func (t *Table) Has(key string) bool { return t.find(key) >= 0 }

// Only reports whether the table has no keys but these, if even those.
func (t *Table) Only(keys ...string) bool {
	return !slices.ContainsFunc(t.lines, func(l line) bool { return l.key != "" && !slices.Contains(keys, l.key) })
}

// Texts gives a key's value, or the items of its list.
func (t *Table) Texts(key string) []string {
	at := t.find(key)
	if at < 0 {
		return nil
	}
	if t.parsed == nil {
		t.parsed = map[string][]string{}
	}
	pair := t.lines[at].pair
	if _, known := t.parsed[pair]; !known {
		t.parsed[pair] = textsOf(key, pair)
	}
	return slices.Clone(t.parsed[pair])
}

func textsOf(key, pair string) (all []string) {
	var values map[string]any
	if toml.Unmarshal([]byte(pair), &values) != nil {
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

// Text gives a key's value, or "".
func (t *Table) Text(key string) string { return strings.Join(t.Texts(key), "") }

// Explain puts comments above the header.
func (t *Table) Explain(comments ...string) {
	for _, comment := range slices.Backward(comments) {
		t.header = "# " + strings.Join(strings.Fields(plaintext.Printable(comment)), " ") + "\n" + t.header
	}
}

// Copy gives a key the value that it has in another table, if any.
func (t *Table) Copy(key string, from *Table) {
	if at := from.find(key); at >= 0 {
		t.put(key, from.lines[at].pair)
	}
}

// Set removes the key if the value is "".
func (t *Table) Set(key string, value any) {
	if value != "" {
		t.put(key, Pair(key, value))
	} else if at := t.find(key); at >= 0 {
		t.lines[at] = line{rest: strings.TrimPrefix(t.lines[at].rest, "\n")}
	}
}

// SetRaw takes a value that is TOML already. It replaces dotted keys too, such as groups.small.
func (t *Table) SetRaw(key, value string) {
	for i, l := range t.lines {
		if l.key == key && i != t.find(key) {
			t.lines[i] = line{rest: strings.TrimPrefix(l.rest, "\n")}
		}
	}
	t.put(key, key+" = "+value)
}

func (t *Table) put(key, pair string) {
	switch at, last := t.find(key), &t.lines[len(t.lines)-1]; {
	case at >= 0:
		t.lines[at].pair = pair
	default:
		// The blank lines that end a table stay at its end.
		own := 0
		if last.key != "" {
			own = strings.IndexByte(last.rest, '\n') + 1
		}
		added := line{key, pair, "\n" + last.rest[own:]}
		last.rest = last.rest[:own]
		t.lines = append(t.lines, added)
	}
}

// Pair writes a key with its value.
func Pair(key string, value any) string {
	pair, _ := toml.Marshal(map[string]any{key: value}) // it is a text, a number or a list of texts
	if text, isText := value.(string); isText && strings.Contains(text, "\n") {
		pair, _ = toml.Marshal(struct {
			V string `toml:",multiline"`
		}{text})
		pair = append([]byte(key), pair[len("V"):]...)
	}
	return string(bytes.TrimSuffix(pair, []byte("\n")))
}
