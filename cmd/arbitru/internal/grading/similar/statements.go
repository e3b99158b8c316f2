package similar

import (
	"hash/fnv"
	"slices"
)

// A statement is a simple statement, or a part of the header of an if or a loop.
type statement struct {
	// tokens are in their plain form, which types, parentheses and turned comparisons do not change.
	tokens []token
	// shape is equal for statements that differ only in names and in the text of strings.
	shape uint64
	// wording is equal for statements that were written with the same tokens, and size counts those.
	wording uint64
	size    int
	lines   Lines
	// followsGiven is set in a profile, where the statement before it was left out as the problem's.
	followsGiven bool
}

// A reading is a source cut into its parts.
type reading struct {
	// code leaves out the lines that bring in libraries.
	code, comments []token
	statements     []statement
	whole          bool
}

func (d *dialect) read(text string) (r reading) {
	r.code, r.comments, r.whole = d.scan(text)
	r.code = d.withoutImports(r.code)
	d.markLibraryNames(r.code)
	uses := map[string]int{}
	for _, t := range r.code {
		uses[t.text]++
	}
	for _, piece := range d.split(r.code) {
		tokens := d.essentials(piece)
		if isIdle(tokens, uses) {
			continue
		}
		s := statement{size: len(tokens), lines: Lines{piece[0].line, piece[len(piece)-1].line}}
		for _, t := range tokens {
			s.wording = mix(s.wording, hashOf(t.text))
		}
		s.tokens = plainForm(tokens)
		s.shape = shapeOf(s.tokens)
		r.statements = append(r.statements, s)
	}
	return r
}

// wording is equal for sources that have the same statements, token for token.
func (r reading) wording() (wording uint64) {
	for _, s := range r.statements {
		wording = mix(wording, s.wording)
	}
	return wording
}

// withoutImports drops what an editor writes by itself: the imports, and the name of a Java class, which is the file's.
func (d *dialect) withoutImports(code []token) (kept []token) {
	isImport := false
	for i, t := range code {
		before := at(code, i-1).text
		if i == 0 || t.startsLine() || before == ";" {
			isImport = d.imports[t.text]
		}
		if !isImport && (before != "class" || !d.declaring[before]) {
			kept = append(kept, t)
		}
	}
	return kept
}

var definers = setOf("def function procedure func fn")

// markLibraryNames turns into symbols the names that a copy could not change: those that are not defined here, and
// are only ever called, used as a type, or put after a dot.
func (d *dialect) markLibraryNames(code []token) {
	own := set{}
	for i, t := range code {
		before := at(code, i-1).text
		isDefined := definers[before] || d.declaring[before] && before != "::" && before != ":"
		next := at(code, i+1)
		isCallOrType := next.text == "(" || next.kind == name && !next.startsLine()
		if t.kind == name && (isDefined || before != "." && !isCallOrType) {
			own[t.text] = true
		}
	}
	for i, t := range code {
		if t.kind == name && !own[t.text] {
			code[i].kind = symbol
		}
	}
}

var headers = setOf("if for while switch")

// split cuts code into statements. The three parts of a for, and the variables of a declaration, are one each.
func (d *dialect) split(code []token) (pieces [][]token) {
	start, depth, inHeader := 0, 0, false
	cut := func(end, next int) {
		pieces = append(pieces, code[start:end])
		start = next
	}
	for i, t := range code {
		endsWithLine := d.linesEnd && depth == 0 || at(code, start).text == "#define"
		if endsWithLine && t.startsLine() {
			cut(i, i)
		}
		switch {
		case t.kind != symbol:
		case t.text == "(", t.text == "[":
			depth++
		case t.text == ")", t.text == "]":
			depth = max(0, depth-1)
			if depth == 0 && inHeader {
				cut(i, i+1)
				inHeader = false
			}
		case d.separators[t.text] && (depth == 0 || !d.linesEnd), t.text == "," && depth == 0 && !d.linesEnd:
			cut(i, i+1)
		case headers[t.text]:
			inHeader = d.bracketed
		}
	}
	cut(len(code), len(code))
	return pieces
}

// incidental are left out, so that needless parentheses, or one kind of loop for another, change nothing.
var incidental = setOf("( ) for while")

func (d *dialect) essentials(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return d.declaring[t.text] || incidental[t.text] })
}

// isIdle reports whether a statement does no work: it only declares a variable, sets one that nothing uses, or begins
// or ends the program.
func isIdle(tokens []token, uses map[string]int) bool {
	first := at(tokens, 0)
	switch {
	case first.kind == name:
		return len(tokens) == 1 || uses[first.text] == 1
	case first.text == "return":
		return len(tokens) == 2 && tokens[1].text == "0"
	}
	return len(tokens) == 0 || first.text == "main"
}

// shapeOf hashes tokens with each name replaced by its place among the names.
func shapeOf(tokens []token) (shape uint64) {
	const mostNames = 16
	names := make([]string, 0, mostNames)
	for _, t := range tokens {
		switch t.kind {
		case name:
			if len(names) < mostNames && !slices.Contains(names, t.text) {
				names = append(names, t.text)
			}
			shape = mix(shape, uint64(slices.Index(names, t.text)+2))
		case quoted:
			shape = mix(shape, 0)
		default:
			shape = mix(shape, hashOf(t.text))
		}
	}
	return shape
}

func hashOf(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// mix hashes numbers in order, the same on every run and machine.
func mix(values ...uint64) (hash uint64) {
	for _, value := range values {
		hash = (hash + value + 1) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
		hash ^= hash >> 29
	}
	return hash
}
