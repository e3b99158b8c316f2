package tomlfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
)

// Table is one table of a file. A getter returns the zero value for a key that
// is absent, and also records an error for one of the wrong type.
type Table struct {
	*document
	kind   string // its name in the schema
	path   string
	values map[string]any
}

// Err returns the first fault recorded anywhere in the file.
func (t Table) Err() error { return t.err }

// Has reports whether key is written.
func (t Table) Has(key string) bool { return t.values[key] != nil }

// Line returns the line of key, or of the table if key is not written.
func (t Table) Line(key string) int {
	if at, written := t.places[join(t.path, key)]; written {
		return at.key
	}
	return max(t.places[t.path].key, 1)
}

// TextLine returns the line of the file that holds the given line of key's text.
func (t Table) TextLine(key string, line int) int {
	at := t.places[join(t.path, key)]
	return min(at.textFrom+line-1, at.textTo)
}

// Fail records a fault at key. It takes a code and its arguments as message.With does.
func (t Table) Fail(key, code string, pairs ...any) { t.FailAt(t.Line(key), key, code, pairs...) }

// FailAt is Fail for a fault that is not on the line of its key. The key may be "".
func (t Table) FailAt(line int, key, code string, pairs ...any) {
	written, _ := asText(t.values[key])
	t.record(Fault{Line: line, Table: t.kind, Key: key, Written: written, Reason: message.With(code, pairs...)})
}

// Require records a fault unless key is written.
func (t Table) Require(key, example string) {
	switch {
	case t.Has(key):
	case t.kind == "":
		t.Fail(key, "toml.missing_at_top", "key", key, "example", example)
	default:
		t.Fail(key, "toml.missing", "key", key, "example", example, "table", t.header(t.kind))
	}
}

// Text returns a string.
func (t Table) Text(key string) string {
	text, ok := t.values[key].(string)
	if !ok && t.Has(key) {
		t.Fail(key, "toml.not_text", "key", key)
	}
	return text
}

// Bool returns a truth value.
func (t Table) Bool(key string) bool {
	truth, ok := t.values[key].(bool)
	if !ok && t.Has(key) {
		t.Fail(key, "toml.not_boolean", "key", key)
	}
	return truth
}

// Integer returns a whole number from least to most.
func (t Table) Integer(key string, least, most int64) int64 {
	number, err := strconv.ParseInt(strings.TrimSpace(t.Scalar(key)), 10, 64)
	if t.Has(key) && (err != nil || number < least || number > most) {
		t.Fail(key, "toml.not_integer",
			"key", key, "written", fmt.Sprintf("%.40q", t.Scalar(key)), "least", least, "most", most)
		return 0
	}
	return number
}

// Scalar returns a number or a string as text, for values that people write either way.
func (t Table) Scalar(key string) string {
	text, ok := asText(t.values[key])
	if !ok && t.Has(key) {
		t.Fail(key, "toml.not_scalar", "key", key)
	}
	return text
}

// Scalars returns a list of numbers or strings as text. A lone value is a list of one.
func (t Table) Scalars(key string) []string {
	items, isList := t.values[key].([]any)
	if !isList && t.Has(key) {
		items = []any{t.values[key]}
	}
	var texts []string
	for _, item := range items {
		text, ok := asText(item)
		if !ok {
			t.Fail(key, "toml.not_list", "key", key)
		}
		texts = append(texts, text)
	}
	return texts
}

// Lists returns a table, with any keys, of lists like those of Scalars.
func (t Table) Lists(key, example string) map[string][]string {
	values, ok := t.values[key].(map[string]any)
	if !ok {
		if t.Has(key) {
			t.Fail(key, "toml.not_lists", "key", key, "example", example)
		}
		return nil
	}
	lists := map[string][]string{}
	inner := Table{t.document, t.kind, join(t.path, key), values}
	for name := range values {
		lists[name] = inner.Scalars(name)
	}
	return lists
}

func asText(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case int64:
		return strconv.FormatInt(value, 10), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	}
	return "", false
}

// Table returns the table [key], which is empty if absent.
func (t Table) Table(key string) Table {
	values, ok := t.values[key].(map[string]any)
	if !ok && t.Has(key) {
		t.Fail(key, "toml.not_table", "key", key)
	}
	table := Table{t.document, key, key, values}
	table.RefuseUnknownKeys()
	return table
}

// Tables returns the tables [[key]].
func (t Table) Tables(key string) []Table {
	items, ok := t.values[key].([]any)
	var tables []Table
	for i, item := range items {
		values, isTable := item.(map[string]any)
		ok = ok && isTable
		tables = append(tables, Table{t.document, key, join(key, strconv.Itoa(i)), values})
		tables[i].RefuseUnknownKeys()
	}
	if !ok && t.Has(key) {
		t.Fail(key, "toml.not_tables", "key", key)
	}
	return tables
}

// RefuseUnknownKeys records a fault at the first key that the schema lacks.
// Table and Tables call it themselves.
func (t Table) RefuseUnknownKeys() {
	keys := slices.Sorted(maps.Keys(t.values))
	slices.SortStableFunc(keys, func(a, b string) int { return t.Line(a) - t.Line(b) })
	for _, key := range keys {
		if !slices.Contains(t.schema.Keys[t.kind], key) && t.err == nil {
			t.Fail(key, "toml.unknown_key", "key", fmt.Sprintf("%.40q", key), "advice", t.advise(key))
		}
	}
}

func (t Table) advise(unknown string) message.Text {
	for _, kind := range slices.Sorted(maps.Keys(t.schema.Keys)) {
		_, isTable := t.schema.Keys[unknown]
		if isTable && kind == "" || !slices.Contains(t.schema.Keys[kind], unknown) {
			continue
		}
		if kind == "" {
			return message.With("toml.move_to_top")
		}
		return message.With("toml.move_under", "table", t.header(kind))
	}
	for _, known := range t.schema.Keys[t.kind] {
		if len(unknown) < 40 && editDistance(strings.ToLower(unknown), known) <= min(2, len(known)/3) {
			return message.With("toml.misspelt", "key", strconv.Quote(known))
		}
	}
	return message.With("toml.known_keys", "keys", strings.Join(t.schema.Keys[t.kind], ", "))
}

func (t Table) header(kind string) string {
	if slices.Contains(t.schema.Lists, kind) {
		return "[[" + kind + "]]"
	}
	return "[" + kind + "]"
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
