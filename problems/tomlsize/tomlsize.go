// Package tomlsize refuses a TOML text that would take long to decode.
// The decoder compares each key with all the earlier ones, but its parser alone is linear.
package tomlsize

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"arbitru/judge/message"
)

const (
	// A key that comes again in each table of a list is one name.
	mostNames  = 2_000
	mostKeys   = 200_000
	mostTables = 30_000
	deepest    = 16
	longestKey = 200
	// At each header, the decoder goes again through the keys of all earlier inline tables.
	mostRevisits = 200_000_000
)

// Check returns the first limit that text passes, and the line. It leaves faults of syntax to the decoder.
// Unless it is nil, allow may refuse the path of any key.
func Check(text []byte, allow func(path []string) error) (line int, err error) {
	c := counter{names: map[name]int{}, allow: allow}
	var parser unstable.Parser
	parser.Reset(text)
	var table place
	for c.err == nil && parser.NextExpression() {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			c.pair(table, node)
		case unstable.Table, unstable.ArrayTable:
			table = c.key(place{}, node)
			c.table()
			c.revisits += c.inlineKeys
			c.limit(c.revisits, mostRevisits, "toml.too_many_revisits")
		}
	}
	return 1 + bytes.Count(text[:c.offset], []byte("\n")), c.err
}

type name struct {
	parent int
	text   string
}

type place struct {
	name, depth int
	path        []string
}

type counter struct {
	names                              map[name]int
	allow                              func(path []string) error
	keys, tables, inlineKeys, revisits int
	offset                             uint32 // of the latest key
	err                                error
}

// limit records the first count that is over its limit, with the code of the message that says so.
func (c *counter) limit(count, most int, code string) {
	if count > most && c.err == nil {
		c.err = message.NewError(code, "most", most)
	}
}

func (c *counter) table() {
	c.tables++
	c.limit(c.tables, mostTables, "toml.too_many_tables")
}

func (c *counter) inside(at place) place {
	at.depth++
	c.limit(at.depth, deepest, "toml.too_deep")
	return at
}

func (c *counter) key(at place, node *unstable.Node) place {
	for parts := node.Key(); c.err == nil && parts.Next(); {
		part := name{at.name, string(parts.Node().Data)}
		if c.names[part] == 0 {
			c.names[part] = len(c.names) + 1
		}
		c.keys++
		c.offset = parts.Node().Raw.Offset
		c.limit(len(part.text), longestKey, "toml.long_key")
		c.limit(len(c.names), mostNames, "toml.too_many_names")
		c.limit(c.keys, mostKeys, "toml.too_many_keys")
		at = c.inside(place{c.names[part], at.depth, append(slices.Clip(at.path), part.text)})
		if c.err == nil && c.allow != nil {
			c.err = c.allow(at.path)
		}
	}
	return at
}

func (c *counter) pair(at place, node *unstable.Node) { c.value(c.key(at, node), node.Value()) }

func (c *counter) value(at place, node *unstable.Node) {
	switch node.Kind {
	case unstable.InlineTable:
		c.table()
		for pairs := node.Children(); c.err == nil && pairs.Next(); {
			c.inlineKeys++
			c.pair(at, pairs.Node())
		}
	case unstable.Array:
		at = c.inside(at)
		for items := node.Children(); c.err == nil && items.Next(); {
			c.value(at, items.Node())
		}
	}
}
