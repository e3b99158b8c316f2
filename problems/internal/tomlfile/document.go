// Package tomlfile reads a TOML file that a person wrote, so that every fault
// can be reported with its line and its fix. It knows nothing of problems.
package tomlfile

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"arbitru/judge/message"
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
		return Table{}, &Fault{File: name, Line: 1, Reason: message.With("toml.not_plain_text", "why", err)}
	}
	text = plaintext.PlainSpaces(text)
	d := &document{name: name, schema: schema, places: map[string]place{}, lineStart: []int{0}}
	if line, err := tomlsize.Check([]byte(text), nil); err != nil {
		d.record(Fault{Line: line, Reason: message.TextOf(err)})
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
		d.record(Fault{Line: line, Reason: explainSyntax(lines[line-1], strings.TrimPrefix(err.Error(), "toml: "))})
		return Table{}, d.err
	}
	d.locate(text)
	return Table{document: d, values: values}, nil
}

// record keeps a fault if it is the first.
func (d *document) record(fault Fault) {
	if d.err == nil {
		fault.File = d.name
		d.err = &fault
	}
}

var (
	assignment   = regexp.MustCompile(`^\s*([\w-]+)\s*([=:])\s*([^#]*?)\s*(?:#.*)?$`)
	decimalComma = regexp.MustCompile(`^\d+,\d+$`)
)

// explainSyntax recognises the usual mistakes in a line. said is the parser's own message, written for programmers.
func explainSyntax(line, said string) message.Text {
	match := assignment.FindStringSubmatch(line)
	switch {
	case strings.Contains(said, "already"):
		return message.With("toml.twice", "said", said)
	case strings.ContainsAny(line, "“”„‘’«»"):
		return message.With("toml.curly_quotes")
	case strings.Contains(line, `\`):
		return message.With("toml.backslash")
	case strings.HasPrefix(strings.TrimSpace(line), "//"), strings.HasPrefix(strings.TrimSpace(line), ";"):
		return message.With("toml.not_a_comment")
	case strings.Contains(said, "multiline"):
		return message.With("toml.open_text", "said", said)
	case match == nil:
	case match[2] == ":":
		return message.With("toml.colon", "key", match[1])
	case match[3] == "":
		return message.With("toml.no_value", "key", match[1])
	case decimalComma.MatchString(match[3]):
		return message.With("toml.comma", "written", match[3])
	case !strings.ContainsAny(match[3], `"'[]{}`):
		return message.With("toml.unquoted", "key", match[1], "value", strconv.Quote(match[3]))
	}
	return message.With("toml.syntax", "said", said)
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
	table := ""
	entries := map[string]int{}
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
		path = join(path, string(parts.Node().Data))
		line = d.lineAt(parts.Node().Raw.Offset)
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
