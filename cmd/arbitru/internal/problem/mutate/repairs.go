package mutate

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"
)

// A Check is the kind of thing that a repair changes. It tells a pupil what to look at, and not what to write.
type Check string

// The checks.
const (
	CheckComparison Check = "comparison"
	CheckAssigning  Check = "assigning"
	CheckCondition  Check = "condition"
	CheckBounds     Check = "bounds"
	CheckStart      Check = "start"
	CheckConstant   Check = "constant"
	CheckVariable   Check = "variable"
	CheckIndex      Check = "index"
	CheckFormula    Check = "formula"
	CheckType       Check = "type"
	CheckRepeating  Check = "repeating"
	CheckCases      Check = "cases"
	CheckPlace      Check = "place"
	CheckBody       Check = "body"
	CheckNeeded     Check = "needed"
	CheckMissing    Check = "missing"
	CheckReading    Check = "reading"
	CheckPrinting   Check = "printing"
	CheckResult     Check = "result"
)

// Oddness says how unusual the mistake is that a repair undoes.
type Oddness int

// Repairs are tried in this order, and a usual one is believed before an odd one.
const (
	classic Oddness = iota
	usual
	known
	rare
	odd
)

// Clues are what is known of the problem that a wrong source should solve.
type Clues struct {
	// Numbers are the constants of a right solution.
	Numbers []int64
	// HasReals is set if some answer has a decimal point.
	HasReals bool
}

// These bound the work on a pupil's source, which is done outside the sandbox.
const (
	longestRepaired = 16 << 10
	mostConsidered  = 10_000
)

// A repairer collects the changes that might mend one source.
type repairer struct {
	finder
	Clues
	root    *node
	rebuilt []Mutant
	// made holds the digests of the mended texts so far, since several rules may arrive at the same one.
	made map[[sha256.Size]byte]bool
}

// Repairs finds the small changes that might mend a wrong source, the likeliest first.
// Those that cannot stand behind a switch are given apart, and each needs a compile of its own.
func Repairs(language, text string, clues Clues) (_ *Source, rebuilt []Mutant, err error) {
	if len(text) > longestRepaired {
		return nil, nil, ErrTooLong
	}
	d, root, err := read(language, text)
	if err != nil {
		return nil, nil, err
	}
	r := repairer{finder: finder{dialect: d, facts: learn(d, root)}, Clues: clues, root: root}
	r.made = map[[sha256.Size]byte]bool{sha256.Sum256([]byte(text)): true}
	r.walk(root)
	slices.SortStableFunc(r.found, func(a, b Mutant) int { return cmp.Compare(a.Oddness, b.Oddness) })
	kept := r.found[:min(len(r.found), d.mostRepairs)]
	return &Source{Mutants: kept, dialect: d, root: root, unoptimised: true}, r.rebuilt, nil
}

func (r *repairer) walk(n *node) {
	if len(r.made) > mostConsidered {
		return
	}
	if name, value := r.constantIn(n); name != "" {
		r.repairNamedConstant(name, value)
		return
	}
	switch {
	case n.is("string", "string_literal", "char_literal"):
		r.repairText(n)
		return
	case r.isFixed(n) && !n.is("expression_statement", "assignment_expression"):
		return
	case n.broken:
	case n.is("declaration"):
		r.repairDeclaration(n)
	case isStatement(n):
		r.repairStatement(n)
	case r.runsAtRunTime(n):
		r.repairExpression(n)
	}
	for _, child := range n.children {
		r.walk(child)
	}
}

// offer makes a repair that has a text in the place of n.
func (r *repairer) offer(n *node, text string, check Check, oddness Oddness) {
	r.offerAt(n.line, check, oddness, edit{at: n, text: text})
}

func (r *repairer) offerAt(line int, check Check, oddness Oddness, patch ...edit) {
	m := Mutant{Line: line, Check: check, Oddness: oddness, patch: patch}
	for _, e := range patch {
		host := r.hostOf(e.at)
		if host == nothing {
			return
		}
		m.edits = append(m.edits, edit{at: host, text: host.replacing(e.at, e.text)})
	}
	if r.isNew(m) {
		r.found = append(r.found, m)
	}
}

func (r *repairer) isNew(m Mutant) bool {
	digest := sha256.Sum256([]byte(patched(r.root.text, m.patch)))
	isKnown := r.made[digest]
	r.made[digest] = true
	return !isKnown
}

// hostOf gives the part round n that a switch can choose between without changing the type of anything.
func (r *repairer) hostOf(n *node) *node {
	if !r.typed || isStatement(n) {
		return n
	}
	for ; n != nothing; n = n.parent {
		switch {
		case n.is("expression_statement", "return_statement"):
			return n
		case n.is("declaration", "initializer_list") || isStatement(n):
			return nothing
		case n.field == "value" && n.parent.is("init_declarator") && !n.is("argument_list"),
			n.parent.is("condition_clause", "for_statement"),
			n.parent.field == "condition" && n.parent.parent.is("do_statement"):
			return n
		}
	}
	return nothing
}

func patched(text string, patch []edit) string {
	// The edits are made from the end, so that none moves the place of the next.
	lastFirst := func(a, b edit) int { return b.at.start - a.at.start }
	for _, e := range slices.SortedFunc(slices.Values(patch), lastFirst) {
		text = text[:e.at.start] + e.text + text[e.at.end:]
	}
	return text
}

// A Mended source is a wrong one with a repair made in it.
type Mended struct {
	Text string
	// Was and Now are the lines that differ. Now is empty if they were deleted.
	Was, Now string
}

// Mend makes a repair in the source itself.
func (s *Source) Mend(repair Mutant) Mended {
	text := patched(s.root.text, repair.patch)
	was, now := strings.Split(s.root.text, "\n"), strings.Split(text, "\n")
	// A line that was only added is shown with the one before it.
	for len(was) > 1 && len(now) > 1 && was[0] == now[0] && was[1] == now[1] {
		was, now = was[1:], now[1:]
	}
	for len(was) > 1 && len(now) > 1 && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	if len(was) > 1 && was[0] == now[0] {
		was, now = was[1:], now[1:]
	}
	mended := Mended{text, flushLeft(was), flushLeft(now)}
	if mended.Now == s.skip {
		mended.Now = ""
	}
	return mended
}

// flushLeft joins the lines that are not blank, without the indentation that they share.
func flushLeft(lines []string) string {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
	shared := LongestSource
	for _, line := range lines {
		shared = min(shared, len(line)-len(strings.TrimLeft(line, " \t")))
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[shared:], " \t\r")
	}
	return strings.Join(lines, "\n")
}
