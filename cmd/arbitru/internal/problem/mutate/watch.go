package mutate

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// More decisions than this would not fit in a program's report.
const mostDecisions = 200

// Decision is a place where a solution compares two values, or tests a condition.
type Decision struct {
	Line int
	// Code is the comparison or the condition. Left and Right are the sides of a comparison.
	Code, Left, Right string

	at, left, right *node
}

// Outcome is a way in which a decision can go.
type Outcome int

// Two numbers give one of the first three outcomes, and anything else gives one of the last two.
const (
	Less Outcome = iota
	Equal
	Greater
	Holds
	Fails
	Outcomes
)

// Saying gives the code that is true when the decision has an outcome. For Fails, it gives the code that is false.
func (d Decision) Saying(outcome Outcome) string {
	if outcome >= Holds {
		return d.Code
	}
	return d.Left + [...]string{" < ", " == ", " > "}[outcome] + d.Right
}

// Watcher is a solution that reports how each of its decisions went.
type Watcher struct {
	Decisions []Decision

	*dialect
	facts
	root *node
	// decisionOnLine gives, for each line of the last Program, the decision to blame if the compiler refuses it.
	decisionOnLine map[int]int
}

// Watch finds the decisions of a source. The language is given by its id.
func Watch(language, text string) (*Watcher, error) {
	d, root, err := read(language, text)
	if err != nil {
		return nil, err
	}
	w := &Watcher{dialect: d, facts: learn(d, root), root: root}
	w.find(&finder{dialect: d, facts: w.facts}, root)
	w.Decisions = sample(w.Decisions, mostDecisions)
	slices.SortStableFunc(w.Decisions, func(a, b Decision) int { return a.at.start - b.at.start })
	return w, nil
}

func (w *Watcher) find(f *finder, n *node) {
	if f.isFixed(n) {
		return
	}
	if !n.broken && f.runsAtRunTime(n) && !w.boilerplate.MatchString(n.text) {
		left, right := sidesOf(n)
		if left != nil || isPlainCondition(n) {
			w.add(n, left, right)
		}
	}
	for _, child := range n.children {
		w.find(f, child)
	}
}

func (w *Watcher) add(n, left, right *node) {
	d := Decision{Line: n.line, Code: brief(n.text), at: n, left: left, right: right}
	if left != nil {
		d.Left = brief(left.text)
		d.Right = brief(right.text)
	}
	w.Decisions = append(w.Decisions, d)
}

// sidesOf gives the two values that n compares, or nil. A call of min or max compares its arguments.
func sidesOf(n *node) (left, right *node) {
	if n.is("binary_expression", "comparison_operator") && len(n.children) == 3 {
		if otherComparisons[n.children[1].text] != nil && !unordered.MatchString(n.text) {
			return n.children[0], n.children[2]
		}
	}
	if !n.is("call_expression") || n.called() != "min" && n.called() != "max" {
		return nil, nil
	}
	arguments := n.get("arguments").parts()
	isSpecial := func(a *node) bool { return a.is("keyword_argument", "list_splat", "initializer_list") }
	if len(arguments) != 2 || slices.ContainsFunc(arguments, isSpecial) {
		return nil, nil
	}
	return arguments[0], arguments[1]
}

// isPlainCondition reports whether only the truth of n matters, and n is not made of smaller conditions.
func isPlainCondition(n *node) bool {
	if !n.named || joinsConditions(n) || n.is("declaration", "init_statement", "true", "false", "number_literal") {
		return false
	}
	for joinsConditions(n.parent) {
		n = n.parent
	}
	if n.parent.is("conditional_expression", "if_clause") && n.field == "" {
		parts := n.parent.parts()
		return n == parts[len(parts)/2] // Python names no parts of "a if b else c"
	}
	return n.field == "condition" && !n.parent.is("switch_statement") && !strings.HasPrefix(n.parent.text, "if constexpr")
}

func joinsConditions(n *node) bool {
	return n.is("condition_clause", "parenthesized_expression", "not_operator") ||
		slices.Contains([]string{"&&", "||", "and", "or", "!", "not"}, n.operator())
}

// Program writes a source that behaves as the solution does, and ends its error stream with a report.
func (w *Watcher) Program() string { return w.watch(w) }

// DropRefused takes out the decisions that a compiler's log blames in the last Program, and reports whether it blames any.
func (w *Watcher) DropRefused(log string) bool {
	refused := map[*node]bool{}
	for _, line := range refusedLines(log) {
		if i, found := w.decisionOnLine[line]; found {
			refused[w.Decisions[i].at] = true
		}
	}
	w.Decisions = slices.DeleteFunc(w.Decisions, func(d Decision) bool { return refused[d.at] })
	w.decisionOnLine = nil
	return len(refused) > 0
}

// Course is how one decision went in one run.
type Course struct {
	// Decision is an index in the watcher's Decisions.
	Decision int
	// Times counts each outcome.
	Times [Outcomes]int64
	// Left and Right are the two numbers that came nearest to each other without being equal. Both are 0 if none did.
	Left, Right float64
}

// Gap is how near the two sides came without being equal. It is infinite if they were never unequal numbers.
func (c Course) Gap() float64 {
	if c.Left == c.Right {
		return math.Inf(1)
	}
	return math.Abs(c.Left - c.Right)
}

// A report is this line, and then a line for each decision that was made: its index, its Times, its Left and its Right.
const reportMark = "arbitru-decisions"

// Read gives the courses that a run reported at the end of its error stream. It passes over a line that makes no sense.
func (w *Watcher) Read(errors string) (courses []Course) {
	at := strings.LastIndex(errors, reportMark)
	if at < 0 {
		return nil
	}
	for line := range strings.Lines(errors[at:]) {
		var numbers []float64
		for _, field := range strings.Fields(line) {
			if number, err := strconv.ParseFloat(field, 64); err == nil && !math.IsNaN(number) {
				numbers = append(numbers, number)
			}
		}
		if len(numbers) != int(Outcomes)+3 || numbers[0] < 0 || numbers[0] >= float64(len(w.Decisions)) {
			continue
		}
		c := Course{Decision: int(numbers[0]), Left: numbers[Outcomes+1], Right: numbers[Outcomes+2]}
		for outcome := range c.Times {
			c.Times[outcome] = int64(numbers[1+outcome])
		}
		courses = append(courses, c)
	}
	return courses
}
