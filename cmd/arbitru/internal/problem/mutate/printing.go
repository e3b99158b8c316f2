package mutate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Printer is a place in a source that writes output.
type Printer struct {
	Line int
	// Asks is set if the program reads right after it, as it does after a prompt.
	Asks bool
	// IsInBranch is set if it is under an if, so that another place may print in its stead.
	IsInBranch bool
	// RowLoop is the line of the loop that it is in, if that is inside another.
	RowLoop int
	// Literals are the texts that are written in it.
	Literals []Literal
}

// A Literal is a text between quotes.
type Literal struct {
	Line int
	// Text has its quotes and escapes.
	Text string
}

// Printing is a source that is rewritten to say which of its places wrote each byte of its output.
type Printing struct {
	// Program writes the same output as the source, with marks in it that Read takes out.
	Program  string
	Literals []Literal
	// End is the line of the last statement of main, or of a Python program.
	End int

	printers []Printer
	root     *node
}

// The marks go through the program's own stream, so they keep their places however that is buffered.
const (
	beginMark = "@[%d[@"
	endMark   = "@]]@"
)

var mark = regexp.MustCompile(`@\[(\d{1,6})\[@|@\]\]@`)

// MarkPrinting rewrites a source. The language is given by its id.
func MarkPrinting(language, text string) (*Printing, error) {
	d, root, err := read(language, text)
	if err != nil {
		return nil, err
	}
	p := &Printing{Literals: literalsIn(root), End: endOf(root), root: root}
	var patch []edit
	var find func(n *node)
	find = func(n *node) {
		marked, prints := d.marked(n, fmt.Sprintf(beginMark, len(p.printers)))
		if !prints {
			for _, child := range n.children {
				find(child)
			}
			return
		}
		patch = append(patch, edit{at: n, text: marked})
		p.printers = append(p.printers, Printer{
			Line: n.line, Asks: asks(n), IsInBranch: n.within("if_statement") != nothing,
			RowLoop: rowLoopOf(n), Literals: literalsIn(n),
		})
	}
	find(root)
	p.Program = patched(text, patch)
	if !d.typed {
		p.Program = fmt.Sprintf(markedPython, endMark, p.Program)
	}
	return p, nil
}

func rowLoopOf(printer *node) (line int) {
	if inner := printer.within(loops...); inner.within(loops...) != nothing {
		return inner.line
	}
	return 0
}

func endOf(root *node) (line int) {
	for _, n := range root.parts() {
		if isStatement(n) {
			line = n.line
		} else if statements := n.get("body").parts(); declared(n).text == "main" && len(statements) > 0 {
			return statements[len(statements)-1].line
		}
	}
	return line
}

// HasPrinters reports whether any place in the source is known to print.
func (p *Printing) HasPrinters() bool { return len(p.printers) > 0 }

func literalsIn(n *node) (literals []Literal) {
	for inner := range n.all() {
		if inner.is("string", "string_literal", "char_literal") && !inner.parent.is("preproc_include") {
			literals = append(literals, Literal{inner.line, inner.text})
		}
	}
	return literals
}

var reading = regexp.MustCompile(`\b(f?scanf|getchar|f?gets|getline|input|readline)\s*\(|\bcin\s*(>>|\.get)`)

func asks(printer *node) bool {
	next := printer.within("expression_statement").next()
	for next.is("declaration") && !reading.MatchString(next.text) {
		next = next.next()
	}
	firstLine, _, _ := strings.Cut(next.text, "\n")
	return printer.called() == "input" || reading.MatchString(firstLine)
}

// streamArguments gives, for a function of C that prints, the place of its stream among its arguments, or -1.
var streamArguments = map[string]int{"printf": -1, "puts": -1, "putchar": -1, "fprintf": 0, "fputs": 1, "fputc": 1, "putc": 1}

// markedInC gives a text to stand in the place of n, if n prints.
func markedInC(n *node, begin string) (string, bool) {
	if !n.parent.is("expression_statement", "comma_expression", "conditional_expression") {
		return "", false
	}
	write := ""
	place, isCall := streamArguments[n.called()]
	arguments := n.get("arguments").parts()
	stream := n
	for stream.operator() == "<<" {
		stream = stream.get("left")
	}
	switch {
	case isCall && place < 0:
		write = `printf("%s")`
	case isCall && place < len(arguments) && arguments[place].is("identifier"):
		write = `fputs("%s", ` + arguments[place].text + ")"
	// Unlike <<, write leaves a width that was set for the next value.
	case stream != n && stream.is("identifier", "qualified_identifier") && n.parent.is("expression_statement"):
		return fmt.Sprintf(`(%[1]s.write("%[2]s", %[3]d), %[4]s, %[1]s.write("%[5]s", %[6]d))`,
			stream.text, begin, len(begin), n.text, endMark, len(endMark)), true
	default:
		return "", false
	}
	return "(" + fmt.Sprintf(write, begin) + ", " + n.text + ", " + fmt.Sprintf(write, endMark) + ")", true
}

// The source keeps its own lines. The program also tells, on its error stream, where its functions first give None.
const markedPython = `
import os as arbitru_os, sys as arbitru_sys
def arbitru_marked(printer, begin):
    def call(*values, **options):
        def mark(text):
            if printer.__name__ == "write": printer(text)
            else: print(text, end="", file=options.get("file"))
        mark(begin)
        result = printer(*values, **options)
        mark("%s")
        return result
    return call
def arbitru_watch(frame, event, result, told=set()):
    is_own = frame.f_code.co_filename == "<source>" and frame.f_code.co_name != "<module>"
    if event == "return" and result is None and is_own:
        place = "\n` + noneMark + ` %%d %%d\n" %% (frame.f_code.co_firstlineno, frame.f_lineno)
        if place not in told: told.add(place); arbitru_os.write(2, place.encode())
arbitru_sys.setprofile(arbitru_watch)
exec(compile(bytes.fromhex("%x").decode(), "<source>", "exec"))
`

const noneMark = "arbitru-none"

func markedInPython(n *node, begin string) (string, bool) {
	function := n.get("function")
	prints := function.text == "print" || n.called() == "write" && !strings.Contains(function.text, "buffer") ||
		function.text == "input" && len(n.get("arguments").parts()) > 0
	if !n.is("call_expression") || !prints {
		return "", false
	}
	// Inside an f-string, only the other kind of quote may be used.
	if n.within("string") != nothing {
		return "", false
	}
	return n.replacing(function, fmt.Sprintf("arbitru_marked(%s, %q)", function.text, begin)), true
}

// A Piece is a part of an output that one place wrote. Printer is nil if that place is not known.
type Piece struct {
	Text    string
	Printer *Printer
}

// Read cuts what Program wrote into pieces.
func (p *Printing) Read(output string) (pieces []Piece) {
	// A value that is being printed may come from a function that prints too.
	open := []*Printer{nil}
	done := 0
	add := func(end int) {
		if end > done {
			pieces = append(pieces, Piece{output[done:end], open[len(open)-1]})
		}
	}
	for _, found := range mark.FindAllStringSubmatchIndex(output, -1) {
		add(found[0])
		done = found[1]
		if found[2] < 0 {
			open = open[:max(1, len(open)-1)]
			continue
		}
		if number, _ := strconv.Atoi(output[found[2]:found[3]]); number < len(p.printers) { // it is a few digits
			open = append(open, &p.printers[number])
		}
	}
	add(len(output))
	return pieces
}

// A Silence is a Python function's giving no result, where one is used.
type Silence struct {
	Function string
	Line     int
	// Prints is set if Line prints what should be returned, and Returns if it is a return that gives None.
	// Otherwise Line is the function's head.
	Prints, Returns bool
}

var noneReport = regexp.MustCompile(`(?m)^` + noneMark + ` (\d+) (\d+)$`)

// Silence reads Program's error stream, and gives the first function that returned nothing.
func (p *Printing) Silence(errors string) (_ Silence, found bool) {
	for _, report := range noneReport.FindAllStringSubmatch(errors, -1) {
		for function := range p.root.all() {
			if function.is("function_definition") && strconv.Itoa(function.line) == report[1] && p.hasResult(function) {
				last, _ := strconv.Atoi(report[2]) // a forged number is no line
				return silenceOf(function, last), true
			}
		}
	}
	return Silence{}, false
}

// hasResult reports whether the source uses what a function returns, or leaves calling it to a grader.
func (p *Printing) hasResult(function *node) bool {
	calls := slices.DeleteFunc(slices.Collect(p.root.all()), func(n *node) bool {
		return n.called() != function.get("name").text || n.within("function_definition") == function
	})
	isUsed := func(call *node) bool { return !call.parent.is("expression_statement") }
	return len(calls) == 0 || slices.ContainsFunc(calls, isUsed)
}

func silenceOf(function *node, lastRun int) Silence {
	s := Silence{Function: function.get("name").text, Line: function.line}
	for n := range function.all() {
		if n.line == lastRun && n.called() == "print" {
			return Silence{Function: s.Function, Line: n.line, Prints: true}
		}
		if n.line == lastRun && n.is("return_statement") {
			s.Line, s.Returns = n.line, true
		}
	}
	if s.Returns || function.contains(func(n *node) bool { return n.is("return_statement") }) {
		return s
	}
	for n := range function.all() {
		if n.called() == "print" {
			s.Line, s.Prints = n.line, true
		}
	}
	return s
}
