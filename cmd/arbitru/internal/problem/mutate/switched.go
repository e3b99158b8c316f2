package mutate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The header and the footer declare no name that a solution could have, and use no macro that it could define.
const (
	switchedHeader = `
static short arbitru_on[%d];
extern char *arbitru_getenv(const char *) __asm__("getenv");
extern long arbitru_atol(const char *) __asm__("atol");
extern int arbitru_setitimer(int, const long *, long *) __asm__("setitimer");
static inline long long arbitru_within(long long arbitru_index, long long arbitru_size) {
	if (arbitru_index >= arbitru_size) __builtin_trap();
	return arbitru_index;
}
`
	switchedFooter = `
__attribute__((constructor(101))) static void arbitru_start(void) {
	const char *arbitru_setting = arbitru_getenv("` + settingName + `");
	for (unsigned arbitru_i = 0; arbitru_setting[arbitru_i]; arbitru_i++)
		arbitru_on[arbitru_i] = arbitru_setting[arbitru_i] == '1';
	if ((arbitru_setting = arbitru_getenv("` + crashAfterName + `"))) {
		const long arbitru_once[4] = {0, 0, 0, arbitru_atol(arbitru_setting)};
		arbitru_setitimer(2 /* ITIMER_PROF */, arbitru_once, 0);
	}
`
)

// A switcher writes a C or C++ program in which each change stands behind a switch, so that one compile serves all.
type switcher struct {
	*Source
	out  strings.Builder
	line int
	// changes holds the mutants, by index, that edit each node.
	changes map[*node][]int
	// open holds the mutants of the nodes that are being written.
	open []int
	// globals holds the mutants of global variables, which are set before main starts.
	globals []int
}

func writeSwitched(s *Source) string {
	w := switcher{Source: s, line: 1, changes: map[*node][]int{}}
	s.mutantsOnLine = map[int][]int{}
	for i, m := range s.Mutants {
		for _, e := range m.edits {
			if e.at.within("compound_statement") == nothing {
				w.globals = append(w.globals, i)
			} else {
				w.changes[e.at] = append(w.changes[e.at], i)
			}
		}
	}
	done := endOfIncludes(s.root)
	w.print(s.root.text[:done])
	if s.unoptimised {
		w.print("\n#pragma GCC optimize(\"O0\")")
	}
	w.print(fmt.Sprintf(switchedHeader, len(s.Mutants)+1))
	w.writeFrom(s.root, done)
	w.print(switchedFooter)
	for _, i := range w.globals {
		e := s.Mutants[i].edits[0]
		declarator := e.at
		if e.at.field == "value" {
			declarator = e.at.parent
		}
		w.printMutant(i, fmt.Sprintf("if (arbitru_on[%d]) %s = %s;", i, declared(declarator).text, e.text))
	}
	w.print("}\n")
	return w.out.String()
}

// endOfIncludes is where a header goes. The includes stay first, where a precompiled header can stand for them.
func endOfIncludes(root *node) (end int) {
	for _, child := range root.children {
		if !child.is("preproc_include") {
			break
		}
		end = child.end
	}
	return end
}

func (w *switcher) print(text string) {
	w.out.WriteString(text)
	last := w.line + strings.Count(text, "\n")
	for line := w.line; line <= last; line++ {
		if len(w.open) > 0 && w.mutantsOnLine[line] == nil {
			w.mutantsOnLine[line] = slices.Clone(w.open)
		}
	}
	w.line = last
}

// printMutant gives a mutant lines of its own, so that a compiler's error names it.
func (w *switcher) printMutant(mutant int, text string) {
	w.print("\n")
	first := w.line
	w.print(text)
	for line := first; line <= w.line; line++ {
		w.mutantsOnLine[line] = []int{mutant}
	}
	w.print("\n")
}

func (w *switcher) writeFrom(n *node, done int) {
	for _, child := range n.children {
		if child.start >= done {
			w.print(w.root.text[done:child.start])
			w.writeNode(child)
			done = child.end
		}
	}
	w.print(w.root.text[done:n.end])
}

func (w *switcher) writeNode(n *node) {
	mutants := w.changes[n]
	if mutants == nil {
		w.writeFrom(n, n.start)
		return
	}
	opening, choice, closing := "(", "__builtin_expect(arbitru_on[%d], 0) && (%s) ? (%s) : (", ")"
	if isStatement(n) || n.is("compound_statement") {
		opening, choice, closing = "{", "if (__builtin_expect(arbitru_on[%d], 0) && (%s)) { %s } else {", "}"
	}
	outer := w.open
	w.open = mutants
	w.print(opening)
	for _, i := range mutants {
		at := slices.IndexFunc(w.Mutants[i].edits, func(e edit) bool { return e.at == n })
		e := w.Mutants[i].edits[at]
		w.printMutant(i, fmt.Sprintf(choice, i, cmp.Or(e.when, "1"), e.text))
	}
	w.writeFrom(n, n.start)
	w.print(strings.Repeat(closing, len(mutants)+1))
	w.open = outer
}

var complaint = regexp.MustCompile(`(?m)^[\w.]+:(\d+):(?:\d+:)?\s+(?:error|required from here|note: in expansion)`)

func refusedLines(log string) (lines []int) {
	for _, found := range complaint.FindAllStringSubmatch(log, -1) {
		line, _ := strconv.Atoi(found[1]) // one too long for a number is no line
		lines = append(lines, line)
	}
	return lines
}

// DropRefused takes out the mutants that a compiler's log blames in the last Program, and reports whether it blames any.
// Types are not known here, so a few mutants of a source may make no sense.
func (s *Source) DropRefused(log string) bool {
	refused := map[int]bool{}
	for _, line := range refusedLines(log) {
		for _, i := range s.mutantsOnLine[line] {
			refused[i] = true
		}
	}
	// A log holds only the first errors, and the rest are mostly on the same lines. Bold mutants are not worth another
	// compile, so a line with many errors loses them all.
	const many = 5
	blamed := map[int]int{}
	for i := range refused {
		blamed[s.Mutants[i].Line]++
	}
	var kept []Mutant
	for i, m := range s.Mutants {
		if !refused[i] && (!s.bold || blamed[m.Line] < many) {
			kept = append(kept, m)
		}
	}
	s.Mutants = kept
	s.mutantsOnLine = nil
	return len(refused) > 0
}
