package manifest

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// unfold gives headers to the tables of a name that are written as limits = {…}, tests = [{…}] or limits.time = ….
// They go to the end of the file, with their values as written and their comments.
func (m *Manifest) unfold(name string) {
	u := unfolding{name: name}
	top := m.tables[0]
	var kept []line
	for _, l := range top.lines {
		if l.key != name || name == "" {
			kept = append(kept, l)
			continue
		}
		comment, rest, _ := strings.Cut(l.rest, "\n")
		previous := &kept[len(kept)-1]
		u.above += previous.cutHeading()
		u.add(l.pair + comment)
		previous.rest += rest
	}
	top.lines = kept
	if u.text == "" {
		kept[len(kept)-1].rest += u.above
		return
	}
	headed, _ := Parse(u.text + "\n" + u.above) // its parts were valid
	m.leaveBlankLine(len(m.tables))
	m.tables = append(m.tables, headed.tables[1:]...)
}

type unfolding struct {
	name, text string
	// above holds the comments that wait for the next line.
	above string
}

func (u *unfolding) add(pair string) {
	var parser unstable.Parser
	parser.Reset([]byte(pair))
	parser.NextExpression()
	key := parser.Expression().Key()
	value := parser.Expression().Value()
	done := 0
	key.Next()
	if key.Next() {
		if u.text == "" {
			u.line("\n", "["+u.name+"]")
		}
		u.line("", pair[key.Node().Raw.Offset:])
		return
	}
	table := func(node *unstable.Node, header string) {
		u.keepComments(pair[done:node.Raw.Offset])
		u.line("\n", header)
		done = int(node.Raw.Offset)
		for entries := node.Children(); entries.Next(); {
			at := entries.Node().Raw
			u.keepComments(pair[done:at.Offset])
			done = int(at.Offset + at.Length)
			u.line("", pair[at.Offset:done])
		}
	}
	if value.Kind == unstable.InlineTable {
		table(value, "["+u.name+"]")
	}
	for items := value.Children(); value.Kind == unstable.Array && items.Next(); {
		table(items.Node(), "[["+u.name+"]]")
	}
	u.keepComments(pair[done:])
}

func (u *unfolding) line(gap, text string) {
	u.text = u.text + "\n" + gap + u.above + text
	u.above = ""
}

// keepComments saves the comments in the text between two values. No string lies there, so every # starts a
// comment.
func (u *unfolding) keepComments(between string) {
	for i, text := range strings.Split(between, "\n") {
		switch _, comment, found := strings.Cut(text, "#"); {
		case found && i == 0 && u.text != "":
			u.text += " #" + comment
		case found:
			u.above += "#" + comment + "\n"
		}
	}
}
