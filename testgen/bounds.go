package testgen

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	typeset     = strings.NewReplacer("$", "", `\leq`, "<=", `\le`, "<=", `\geq`, ">=", `\ge`, ">=", `\cdot`, "*")
	clauseBreak = regexp.MustCompile(`;|\n| (?:and|și|şi|si) `)
	comparison  = regexp.MustCompile(`[<>!=]=|[<>=]`)
	// noBounds is how a statement begins its last subtask: "no further constraints".
	noBounds     = regexp.MustCompile(`(?i)^(?:f[ăa]r[ăa]|nu exist[ăa]|nicio|no) [\pL ]*(?:restric|constr)[\pL ]*\.?$`)
	spacedDigits = regexp.MustCompile(`\b\d{1,3}(?: \d{3})+\b`)
	// subscript is how a statement speaks of every value of a list: a[i], m[i][j] or a_i.
	subscript = regexp.MustCompile(`(?:\[\pL\])+$|_\{?\pL\}?$`)
)

// Narrowing reads a subtask's bounds as a statement writes them, such as "1 <= n, m <= 100; k = 2", and gives the
// narrowing that With takes. A bound that is left out is the description's. Items like "a: ascending" stay as they are.
func (d *Description) Narrowing(written string) (string, error) {
	if len(written) > maxTextBytes {
		return "", errorAt(1, "describe.too_long", "count", len(written), "most", maxTextBytes)
	}
	b := boundsReader{Description: d}
	for _, clause := range clauseBreak.Split(lookalikes.Replace(written), -1) {
		for _, item := range b.joinLists(splitAtCommas(clause)) {
			if err := b.read(item); err != nil {
				return "", err
			}
		}
	}
	var items []string
	for _, item := range b.items {
		items = append(items, item.String())
	}
	narrowing := strings.Join(items, ", ")
	_, err := d.With(narrowing)
	return narrowing, err
}

// Selector names the input's first number if it has a few values from 1, as a number that picks a requirement does.
func (d *Description) Selector() (name string, found bool) {
	const most = 9
	s := &d.steps[0]
	if !s.isScalar() || s.words != nil || s.decimals > 0 || s.lo == nil {
		return "", false
	}
	return s.name, s.lo.value == 1 && s.hi.value > 1 && s.hi.value <= most
}

type boundsReader struct {
	*Description
	items []*boundedItem
}

// A boundedItem is a step with the bounds that were read for it, or else an item that is a narrowing already.
type boundedItem struct {
	step            *step
	lo, hi, written string
}

func (item *boundedItem) String() string {
	switch {
	case item.step == nil:
		return item.written
	case item.lo == item.hi:
		return item.step.name + ": " + item.lo
	}
	lo, hi := cmp.Or(item.lo, item.step.lo.text), cmp.Or(item.hi, item.step.hi.text)
	return fmt.Sprintf("%s: %s..%s", item.step.name, lo, hi)
}

// splitAtCommas leaves whole what is in brackets or quotes.
func splitAtCommas(text string) (items []string) {
	depth, start, quoted := 0, 0, false
	for at, r := range text + "," {
		switch {
		case at == len(text), r == ',' && depth == 0 && !quoted:
			items = append(items, strings.TrimSpace(text[start:at]))
			start = at + 1
		case r == '"':
			quoted = !quoted
		case r == '(' && !quoted:
			depth++
		case r == ')' && !quoted:
			depth--
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// joinLists puts "1 <= n" and "m <= 100" together again, as a statement means both bounds for both names.
func (b *boundsReader) joinLists(items []string) (joined []string) {
	for _, item := range items {
		if last := len(joined) - 1; last >= 0 && b.continues(joined[last], item) {
			joined[last] += "," + item
		} else {
			joined = append(joined, item)
		}
	}
	return joined
}

func (b *boundsReader) continues(earlier, item string) bool {
	left, right := comparison.Split(typeset.Replace(earlier), -1), comparison.Split(typeset.Replace(item), -1)
	if b.stepsOf(left[len(left)-1]) == nil || b.stepsOf(right[0]) == nil {
		return false
	}
	isLowerBound := len(left) == 2 && b.stepsOf(left[0]) == nil && strings.Contains(typeset.Replace(earlier), "<")
	isUpperBound := len(right) == 2 && strings.Contains(typeset.Replace(item), "<")
	return len(left) == 1 || isLowerBound && (len(right) == 1 || isUpperBound)
}

// stepsOf gives the steps that a term lists by name. It is nil for any other term.
func (b *boundsReader) stepsOf(term string) (steps []int) {
	for name := range strings.SplitSeq(term, ",") {
		name = strings.Trim(name, " |")
		bare := subscript.ReplaceAllString(name, "")
		if b.picksOne(name[len(bare):]) {
			return nil
		}
		spellings := []string{name, bare, strings.ToLower(bare), strings.ToUpper(bare)}
		at := slices.IndexFunc(spellings, func(spelling string) bool {
			_, found := b.find(spelling)
			return found && spelling != ""
		})
		if at < 0 {
			return nil
		}
		position, _ := b.find(spellings[at])
		steps = append(steps, position)
	}
	return steps
}

// picksOne reports whether a subscript names a described value, as in a[n]. That is one value of a list, not all.
func (b *boundsReader) picksOne(subscripts string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(subscripts, func(r rune) bool { return !unicode.IsLetter(r) }),
		func(index string) bool {
			_, found := b.find(index)
			return found
		})
}

// read takes one item, which may be a chain such as "1 <= l <= r <= 100".
func (b *boundsReader) read(item string) error {
	if noBounds.MatchString(item) {
		return nil
	}
	if strings.Contains(item, ":") {
		b.items = append(b.items, &boundedItem{written: item})
		return nil
	}
	chain := spacedDigits.ReplaceAllStringFunc(typeset.Replace(item), func(number string) string {
		return strings.ReplaceAll(number, " ", "")
	})
	terms, signs := comparison.Split(chain, -1), comparison.FindAllString(chain, -1)
	if strings.Contains(chain, ">") {
		slices.Reverse(terms)
		slices.Reverse(signs)
	}
	isBlank := func(term string) bool { return strings.TrimSpace(term) == "" }
	isMixed := strings.Contains(chain, ">") && strings.Contains(chain, "<")
	if signs == nil || isMixed || slices.Contains(signs, "!=") || slices.ContainsFunc(terms, isBlank) {
		return errorAt(1, "narrow.not_a_bound", "written", fmt.Sprintf("%.40q", item))
	}
	bounded := false
	for at, term := range terms {
		for _, position := range b.stepsOf(term) {
			s := &b.steps[position]
			if s.kind == edgeStep || s.lo == nil || s.hi == nil {
				return errorAt(1, "narrow.no_range", "name", s.name)
			}
			lo, hi := b.nearest(position, terms, signs, at, -1), b.nearest(position, terms, signs, at, 1)
			if strings.Contains(term, "|") && s.mayBeNegative() {
				// Only an upper bound on an absolute value leaves one range.
				if lo != "" && lo != "0" || hi == "" {
					return errorAt(1, "narrow.not_a_bound", "written", fmt.Sprintf("%.40q", item))
				}
				lo = negated(hi)
			}
			b.bound(s, lo, hi)
			bounded = true
		}
	}
	if !bounded {
		return errorAt(1, "narrow.bounds_nothing",
			"written", fmt.Sprintf("%.40q", item), "names", strings.Join(b.names(), ", "))
	}
	return nil
}

func (s *step) mayBeNegative() bool {
	return s.kind == numberStep && (s.lo.op != constant || s.lo.value < 0)
}

func negated(bound string) string {
	if strings.ContainsAny(bound, "+-") {
		return "-(" + bound + ")"
	}
	return "-" + bound
}

// nearest finds a step's bound on one side of its term: the first that names nothing which comes later in the input.
// It is "" if there is none.
func (b *boundsReader) nearest(position int, terms, signs []string, at, side int) string {
	for _, sign := range []int{at - 1, at} {
		if sign < 0 || sign == len(signs) || signs[sign][0] != '=' {
			continue
		}
		if other := terms[2*sign+1-at]; !b.namesLater(other, position) {
			return b.asFormula(other)
		}
	}
	gap := 0
	for next := at + side; next >= 0 && next < len(terms); next += side {
		if sign := signs[min(next, next-side)]; sign == "<" || sign == ">" {
			gap -= side
		}
		if !b.namesLater(terms[next], position) {
			return shifted(b.asFormula(terms[next]), gap, b.steps[position].decimals)
		}
	}
	return ""
}

func (b *boundsReader) namesLater(term string, position int) bool {
	return slices.ContainsFunc(b.stepsOf(term), func(other int) bool { return other > position })
}

// asFormula writes a term with the description's own spelling of a name, and a power without TeX's braces.
func (b *boundsReader) asFormula(term string) string {
	if steps := b.stepsOf(term); len(steps) == 1 {
		return b.steps[steps[0]].name
	}
	return strings.NewReplacer("{", "", "}", "").Replace(strings.TrimSpace(term))
}

// shifted moves a bound by some of the least steps that a number with so many decimals can take.
func shifted(bound string, steps, decimals int) string {
	value, err := strconv.ParseInt(bound, 10, 62)
	switch {
	case steps == 0:
		return bound
	case err == nil && decimals == 0:
		return strconv.FormatInt(value+int64(steps), 10)
	default:
		return fmt.Sprintf("%s%+.*f", bound, decimals, float64(steps)/float64(tenTo(decimals)))
	}
}

func (b *boundsReader) bound(s *step, lo, hi string) {
	at := slices.IndexFunc(b.items, func(item *boundedItem) bool { return item.step == s })
	if at >= 0 {
		b.items[at].lo, b.items[at].hi = tightest("max", b.items[at].lo, lo), tightest("min", b.items[at].hi, hi)
	} else if lo != "" || hi != "" {
		b.items = append(b.items, &boundedItem{step: s, lo: lo, hi: hi})
	}
}

func tightest(function, first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return fmt.Sprintf("%s(%s, %s)", function, first, second)
}
