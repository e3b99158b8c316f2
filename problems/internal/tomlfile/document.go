// Package tomlfile reads a TOML file that a person wrote, so that every fault
// can be reported with its line and its fix. It knows nothing of problems.
package tomlfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"arbitru/problems/plaintext"
	"arbitru/problems/tomlsize"
)

// Schema is what a file may hold.
type Schema struct {
	Keys  map[string][]string // of each table; the top level is ""
	Lists []string            // the tables written in [[double brackets]]
}

// A document is shared by all its tables. Its first error sticks, so a reader
// can go through every key and check once.
type document struct {
	name      string
	schema    Schema
	places    map[string]place // by path, such as "tests.2.count"
	lineStart []int
	err       error
}

// A place is where a key is written, and the lines that its text value covers.
type place struct{ key, textFrom, textTo int }

// Parse returns the top level of the file called name.
func Parse(name string, data []byte, schema Schema) (Table, error) {
	text, err := plaintext.Decode(data)
	if err != nil {
		return Table{}, fmt.Errorf("%s:1: %w; save it as plain text", name, err)
	}
	text = plaintext.PlainSpaces(text)
	d := &document{name: name, schema: schema, places: map[string]place{}, lineStart: []int{0}}
	if line, err := tomlsize.Check([]byte(text), nil); err != nil {
		d.fail(line, "%v", err)
		return Table{}, d.err
	}
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		line := 1
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
		line = min(max(line, 1), len(lines))
		d.fail(line, "%s", explainSyntax(lines[line-1], strings.TrimPrefix(err.Error(), "toml: ")))
		return Table{}, d.err
	}
	d.locate(text)
	return Table{document: d, values: values}, nil
}

func (d *document) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d: %s", d.name, line, plaintext.Printable(fmt.Sprintf(format, args...)))
	}
}

var (
	assignment   = regexp.MustCompile(`^\s*([\w-]+)\s*([=:])\s*([^#]*?)\s*(?:#.*)?$`)
	decimalComma = regexp.MustCompile(`^\d+,\d+$`)
)

// explainSyntax recognises the usual mistakes, which the parser words for programmers.
func explainSyntax(line, message string) string {
	match := assignment.FindStringSubmatch(line)
	switch {
	case strings.Contains(message, "already"):
		return message + "; keep one of them (only [[double brackets]] may come again)"
	case strings.ContainsAny(line, "“”„‘’«»"):
		return `this line has curly quotes; write straight ones, like "this"`
	case strings.Contains(line, `\`):
		return `a backslash has a special meaning here; write paths with /, like "solutions/fast.cpp"`
	case strings.HasPrefix(strings.TrimSpace(line), "//"), strings.HasPrefix(strings.TrimSpace(line), ";"):
		return "this is not a comment; start a comment with #"
	case strings.Contains(message, "multiline"):
		return message + `; close the text with """`
	case match == nil:
	case match[2] == ":":
		return fmt.Sprintf(`a key is followed by =, not by a colon; write %s = …, `+
			`or put the lines of a description between """ and """`, match[1])
	case match[3] == "":
		return fmt.Sprintf("%s has no value; write one after =, or remove the line", match[1])
	case decimalComma.MatchString(match[3]):
		return fmt.Sprintf("%s has a comma; write decimals with a point, and thousands with no separator", match[3])
	case !strings.ContainsAny(match[3], `"'[]{}`):
		return fmt.Sprintf("text needs quotes; write %s = %q", match[1], match[3])
	}
	return fmt.Sprintf(`%s; write each line as key = "text", key = 5, [table] or [[list]]`, message)
}

// locate records the line of every key in a text that is known to be valid.
func (d *document) locate(text string) {
	for offset := range len(text) {
		if text[offset] == '\n' {
			d.lineStart = append(d.lineStart, offset+1)
		}
	}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, entries := "", map[string]int{}
	for parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			d.locateValue(&parser, table, node)
		case unstable.Table:
			table, _ = d.locateKey("", node)
		case unstable.ArrayTable:
			list, line := d.locateKey("", node)
			table = join(list, strconv.Itoa(entries[list]))
			entries[list]++
			d.places[table] = place{line, line, line}
		}
	}
}

func (d *document) lineAt(offset uint32) int {
	line, _ := slices.BinarySearch(d.lineStart, int(offset)+1)
	return line
}

func (d *document) locateKey(table string, node *unstable.Node) (path string, line int) {
	path = table
	for parts := node.Key(); parts.Next(); {
		path, line = join(path, string(parts.Node().Data)), d.lineAt(parts.Node().Raw.Offset)
		if _, known := d.places[path]; !known {
			d.places[path] = place{line, line, line}
		}
	}
	return path, line
}

func (d *document) locateValue(parser *unstable.Parser, table string, pair *unstable.Node) {
	path, line := d.locateKey(table, pair)
	switch value := pair.Value(); value.Kind {
	case unstable.String:
		at := place{line, line, d.lineAt(value.Raw.Offset + value.Raw.Length - 1)}
		// A line end right after the opening quotes is not part of the text.
		if raw := parser.Raw(value.Raw); len(raw) > 3 && raw[3] == '\n' {
			at.textFrom++
		}
		d.places[path] = at
	case unstable.InlineTable:
		d.locateInline(parser, path, value)
	case unstable.Array:
		for i, items := 0, value.Children(); items.Next(); i++ {
			if items.Node().Kind == unstable.InlineTable {
				d.locateInline(parser, join(path, strconv.Itoa(i)), items.Node())
			}
		}
	}
}

func (d *document) locateInline(parser *unstable.Parser, path string, table *unstable.Node) {
	if _, known := d.places[path]; !known {
		line := d.lineAt(table.Raw.Offset)
		d.places[path] = place{line, line, line}
	}
	for pairs := table.Children(); pairs.Next(); {
		d.locateValue(parser, path, pairs.Node())
	}
}

func join(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}
