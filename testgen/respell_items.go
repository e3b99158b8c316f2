package testgen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A sketch is an item as far as a loosely written line has told of it.
type sketch struct {
	name, dimensions string
	lo, hi           string
	kind             string // natural, positive, integer or real
	qualities        string
}

const (
	subjectSyntax = `(?:len\(\pL[\pL\d_]*\)|\pL[\pL\d_]*(?:\[[^\]]*\])*)`
	namesSyntax   = subjectSyntax + `(?:\s*,\s*` + subjectSyntax + `)*`
)

var (
	onlyNames  = regexp.MustCompile(`^` + namesSyntax + `$`)
	subject    = regexp.MustCompile(subjectSyntax)
	comparator = regexp.MustCompile(`\s*[<>]=?\s*`)
	// A clause is unfinished if more names may follow, as after "a" and "1 <= a".
	unfinished = regexp.MustCompile(`^(?:[^\pL:<>][^:<>]*[<>]=?\s*)?` + namesSyntax + `$`)
	startsName = regexp.MustCompile(`^\pL`)
	named      = regexp.MustCompile(`^(` + namesSyntax + `)\s*(?:[:=]|\sin\s|\s|$)\s*(.*)$`)
	kindWord   = regexp.MustCompile(`(?:^|\s)(natural|positive|integer|real)\b`)
	quality    = regexp.MustCompile(`(?:^|\s)(?:ascending|descending|distinct|prime|decimals|until|sum|equal)\b.*`)
	dashed     = regexp.MustCompile(`^(\d+)\s*-\s*([\w^*]+)$`)
	absolute   = regexp.MustCompile(`^\|(.+)\|\s*(<=?)\s*(.+)$`)
	conjoined  = regexp.MustCompile(`;|\sand\s`)
	fraction   = regexp.MustCompile(`\d\.(\d+)`)
	indices    = regexp.MustCompile(`^(?:\[[ijk]\]){1,2}$`)
)

// items writes a line whose signs, words and numbers are plain as items. It returns "" if it cannot.
func (r *respeller) items(line string) string {
	if strings.HasPrefix(line, "repeat ") {
		return line
	}
	var sketches []sketch
	for _, clause := range clausesOf(line) {
		told := r.read(clause)
		if told == nil {
			return ""
		}
		for _, s := range told {
			sketches = merged(sketches, s)
		}
	}
	var items []string
	for _, s := range sketches {
		items = append(items, r.write(s))
	}
	return strings.Join(items, ", ")
}

// clausesOf splits a line at the commas that stand outside brackets and outside lists of names.
func clausesOf(line string) (clauses []string) {
	for piece := range strings.SplitSeq(conjoined.ReplaceAllString(line, ","), ",") {
		piece = strings.TrimSpace(piece)
		if last := len(clauses) - 1; last >= 0 {
			isOpen := strings.Count(clauses[last], "(") > strings.Count(clauses[last], ")")
			if isOpen || unfinished.MatchString(clauses[last]) && startsName.MatchString(piece) {
				clauses[last] += ", " + piece
				continue
			}
		}
		clauses = append(clauses, piece)
	}
	return clauses
}

// merged adds s to the sketches, or to what they already say of its name.
func merged(sketches []sketch, s sketch) []sketch {
	at := slices.IndexFunc(sketches, func(other sketch) bool { return other.name == s.name })
	if at < 0 {
		return append(sketches, s)
	}
	old := sketches[at]
	if old.lo != "" && s.lo != "" || old.hi != "" && s.hi != "" {
		return append(sketches, s) // which the parser refuses
	}
	sketches[at] = sketch{s.name, cmp.Or(old.dimensions, s.dimensions),
		cmp.Or(old.lo, s.lo), cmp.Or(old.hi, s.hi), cmp.Or(old.kind, s.kind), old.qualities + s.qualities}
	return sketches
}

func (r *respeller) read(clause string) (told []sketch) {
	head, bounds, hasColon := strings.Cut(clause, ":")
	switch bounds = strings.TrimSpace(bounds); {
	case !comparator.MatchString(clause):
		return readRange(clause)
	case !hasColon:
		return r.readChain(clause)
	case strings.IndexAny(bounds, "<>") == 0:
		return r.readChain(head + bounds)
	}
	if told = r.readChain(bounds); told == nil {
		return nil
	}
	return append(sketchesOf(head, sketch{}), told...)
}

// sketchesOf gives each of the names what like has.
func sketchesOf(names string, like sketch) (all []sketch) {
	for _, written := range subject.FindAllString(names, -1) {
		like.name, _, _ = strings.Cut(written, "[")
		like.dimensions = written[len(like.name):]
		all = append(all, like)
	}
	return all
}

// readRange reads clauses such as "n 1..9", "a, b: 1-9" and "n natural".
func readRange(clause string) []sketch {
	parts := named.FindStringSubmatch(clause)
	if parts == nil {
		return nil
	}
	var s sketch
	rest := parts[2]
	if kind := kindWord.FindStringSubmatch(rest); kind != nil {
		s.kind = kind[1]
		rest = strings.Replace(rest, kind[0], "", 1)
	}
	rest, s.qualities = withoutQualities(strings.TrimLeft(rest, ": "))
	rest = dashed.ReplaceAllString(rest, "$1..$2")
	var isRange bool
	if s.lo, s.hi, isRange = strings.Cut(rest, ".."); !isRange {
		s.hi = s.lo
	}
	return sketchesOf(parts[1], s)
}

func withoutQualities(text string) (rest, qualities string) {
	found := quality.FindString(text)
	if found != "" {
		qualities = " " + strings.TrimSpace(found)
	}
	return strings.TrimSpace(strings.TrimSuffix(text, found)), qualities
}

// readChain reads inequalities such as "1 <= a < b <= 100".
func (r *respeller) readChain(chain string) (told []sketch) {
	chain, qualities := withoutQualities(chain)
	chain = absolute.ReplaceAllString(chain, "-$3 $2 $1 $2 $3")
	terms := comparator.Split(chain, -1)
	signs := comparator.FindAllString(chain, -1)
	isSubject := make([]bool, len(terms))
	for k, term := range terms {
		isSubject[k] = r.isSubject(term, k, terms)
	}
	if strings.Contains(chain, ">") {
		if strings.Contains(chain, "<") {
			return nil
		}
		slices.Reverse(terms)
		slices.Reverse(signs)
		slices.Reverse(isSubject)
	}
	strictness := func(k int) int { return 1 - strings.Count(signs[k], "=") }
	for k := range terms {
		if !isSubject[k] {
			continue
		}
		s := sketch{qualities: qualities}
		if k > 0 {
			s.lo = moved(terms[k-1], strictness(k-1), decimalsIn(chain))
		}
		for above, steps := k+1, 0; above < len(terms) && s.hi == ""; above++ {
			steps += strictness(above - 1)
			if !isSubject[above] {
				s.hi = moved(terms[above], -steps, decimalsIn(chain))
			}
		}
		told = append(told, sketchesOf(terms[k], s)...)
	}
	return told
}

// isSubject reports whether term k of a chain names the items that are bounded, and is not itself a bound.
func (r *respeller) isSubject(term string, k int, terms []string) bool {
	switch {
	case !onlyNames.MatchString(term):
		return false
	case k == len(terms)-1:
		return k == 1 && !onlyNames.MatchString(terms[0])
	case r.narrowing:
		return k > 0 || len(terms) == 2
	}
	return !r.knows(term)
}

func decimalsIn(text string) (most int) {
	for _, found := range fraction.FindAllStringSubmatch(text, -1) {
		most = max(most, len(found[1]))
	}
	return min(most, maxDecimals)
}

// moved writes a bound that is some steps further, for a strict inequality.
func moved(bound string, steps, decimals int) string {
	whole, err := strconv.ParseInt(bound, 10, 32)
	switch {
	case steps == 0:
		return bound
	case err == nil && decimals == 0:
		return fmt.Sprint(whole + int64(steps))
	case steps > 0:
		return bound + "+" + string(appendNumber(nil, int64(steps), decimals))
	}
	return bound + string(appendNumber(nil, int64(steps), decimals))
}

func (r *respeller) write(s sketch) string {
	if r.narrowing {
		return r.writeNarrowing(s)
	}
	if indices.MatchString(s.dimensions) {
		s.dimensions = r.likelySizes(strings.Count(s.dimensions, "["))
	}
	if s.lo == "permutation" {
		return s.name + s.dimensions + ": permutation"
	}
	if s.kind == "" && s.qualities == " prime" {
		s.kind = "prime"
	}
	least := map[string]string{"natural": "0", "positive": "1", "prime": "2"}[s.kind]
	s.lo = cmp.Or(s.lo, least)
	if s.lo == "" || s.hi == "" {
		r.guessed = true
		s.hi = cmp.Or(s.hi, "10^9")
		s.lo = cmp.Or(s.lo, map[string]string{"integer": "-" + s.hi, "real": "-" + s.hi}[s.kind], "1")
	}
	decimals := decimalsIn(s.lo + " " + s.hi)
	if s.kind == "real" {
		decimals = max(decimals, 2)
	}
	if decimals > 0 && !strings.Contains(s.qualities, "decimals") {
		s.qualities = fmt.Sprint(" decimals ", decimals, s.qualities)
	}
	return s.name + s.dimensions + ": " + s.span() + s.qualities
}

// writeNarrowing takes a missing bound from the description.
func (r *respeller) writeNarrowing(s sketch) string {
	if length := strings.Trim(s.dimensions, "[]"); length != "" && !indices.MatchString(s.dimensions) {
		s.dimensions = ""
		ofValues := r.writeNarrowing(s)
		switch {
		case !r.knows(lengthName(s.name)):
			return ofValues
		case strings.HasSuffix(ofValues, ":"):
			return lengthName(s.name) + ": " + length
		}
		return lengthName(s.name) + ": " + length + ", " + ofValues
	}
	if s.lo == "" && s.hi == "" {
		return s.name + ":" + s.qualities
	}
	if i, found := r.earlier.find(s.name); found && r.earlier.steps[i].lo != nil {
		s.lo = cmp.Or(s.lo, r.earlier.steps[i].lo.text)
		s.hi = cmp.Or(s.hi, r.earlier.steps[i].hi.text)
	}
	return s.name + ": " + s.span() + s.qualities
}

func (s sketch) span() string {
	lo, hi := strings.TrimSpace(s.lo), strings.TrimSpace(s.hi)
	if lo == hi {
		return lo
	}
	return lo + ".." + hi
}

// likelySizes gives the dimensions of a[i] or a[i][j]: n and m if they are described, or else the first numbers that are.
func (r *respeller) likelySizes(count int) string {
	var usual, others []string
	for _, s := range r.earlier.steps {
		switch {
		case !s.isScalar() || s.isLength():
		case strings.EqualFold(s.name, "n") || strings.EqualFold(s.name, "m"):
			usual = append(usual, s.name)
		default:
			others = append(others, s.name)
		}
	}
	if usual == nil {
		usual = others
	}
	if usual == nil {
		usual = []string{"n"}
	}
	if count == 1 {
		return "[" + usual[0] + "]"
	}
	return "[" + usual[0] + "][" + usual[min(1, len(usual)-1)] + "]"
}
