package testgen

import (
	"regexp"
	"slices"
	"strings"
)

// Teachers copy bounds from statements, as in 1 ≤ n ≤ 10⁵. Such a line does not say where its items stand in the
// input, and 100.000 may be a hundred, so it is never taken as it is. It is refused, with the line to write instead.

// A respeller rewrites one refused line.
type respeller struct {
	earlier   *Description // what the line can refer to
	narrowing bool
	guessed   bool // a bound had to be made up
}

// respellDescription words err as the line to write, if one can be found that parses.
func respellDescription(text string, err *Error) *Error {
	if len(text) > maxTextBytes {
		return err
	}
	lines := strings.Split(lookalikes.Replace(text), "\n")
	above := strings.Join(lines[:err.Line-1], "\n")
	r := respeller{earlier: &Description{}}
	if first := r.earlier.parse(above); first != nil && !endsTooSoon(first) {
		// Unreadable signs are found before all other faults, but the first line is the one to mend.
		return respellDescription(above, first)
	}
	line := lines[err.Line-1]
	written := r.respell(line)
	if written == "" {
		return err
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
	tried := new(Description).parse(strings.Join(append(lines[:err.Line-1], indent+written), "\n"))
	// The length of an array may be described next.
	lacksLength := tried != nil && tried.Reason.Code() == "describe.not_earlier" && strings.Contains(written, "[n]")
	if tried != nil && !endsTooSoon(tried) && !lacksLength {
		return err
	}
	return r.advice(err.Line, written)
}

// endsTooSoon reports whether the fault is only that a text was cut short.
func endsTooSoon(err *Error) bool {
	return slices.Contains([]string{"describe.empty", "describe.empty_repeat", "describe.empty_when"}, err.Reason.Code())
}

// respellNarrowing is respellDescription for a narrowing of d.
func (d *Description) respellNarrowing(text string, err *Error) *Error {
	if len(text) > maxTextBytes {
		return err
	}
	r := respeller{earlier: d, narrowing: true}
	written := r.respell(strings.Split(lookalikes.Replace(text), "\n")[err.Line-1])
	if written == "" {
		return err
	}
	// A line that is well formed and impossible is still the one that was meant.
	if _, tried := d.with(written); tried != nil && strings.HasPrefix(tried.Reason.Code(), "describe.") {
		return err
	} else if tried != nil {
		return &Error{Line: err.Line, Reason: tried.Reason}
	}
	return r.advice(err.Line, written)
}

func (r *respeller) advice(line int, written string) *Error {
	if r.guessed {
		return errorAt(line, "describe.write_line_like", "line", written)
	}
	return errorAt(line, "describe.write_line", "line", written)
}

// longestRespelled keeps the rewriting quick.
const longestRespelled = 300

var notRespelled = regexp.MustCompile(`["']|:\s*/|\bwhen\b|\brequire\b|\bsum\s*[<>]`)

// respell returns the line as the language writes it, or "" if it has nothing to offer.
func (r *respeller) respell(line string) string {
	line, _, _ = strings.Cut(line, "#")
	if len(line) > longestRespelled || notRespelled.MatchString(line) {
		return ""
	}
	written := r.items(plainNumbers(r.plainWords(plainSigns(line))))
	if slices.Equal(strings.Fields(written), strings.Fields(line)) {
		return ""
	}
	return written
}

type rewrite struct {
	from *regexp.Regexp
	to   string
}

func rewrites(pairs ...string) (all []rewrite) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, rewrite{regexp.MustCompile(pair[0]), pair[1]})
	}
	return all
}

func rewritten(text string, all []rewrite) string {
	for _, one := range all {
		text = one.from.ReplaceAllString(text, one.to)
	}
	return text
}

var (
	superscripts = regexp.MustCompile(`[⁰¹²³⁴⁵⁶⁷⁸⁹]+`)
	lowered      = strings.NewReplacer(
		"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")
)

// signs turns TeX, Markdown and typeset signs into plain ones.
var signs = rewrites(
	`^\s*[-*•]\s+|[$`+"`"+`]|\\[()]|\\left|\\right`, "",
	`(?:\\[,;! ]|[~\pZ])+`, " ",
	`\\le(?:qslant|q)?|⩽|=<`, "<=",
	`\\ge(?:qslant|q)?|⩾|=>`, ">=",
	`\\lt`, "<",
	`\\gt`, ">",
	`\\[lc]?dots|\.{3,}`, "..",
	`\s*(?:\\cdot|\\times|[⋅∙•])\s*`, "*",
	`(\d)\s*x\s*10\^`, "$1*10^",
	`\*\*`, "^",
	`\^\{(\w+)\}`, "^$1",
	`\^\{([^}]*)\}`, "^($1)",
	`\\in\b|∈`, " in ",
	`_\{?i,? ?j\}?|\[i, ?j\]|ᵢⱼ`, "[i][j]",
	`_\{[ijk]\}|_[ijk]\b|ᵢ`, "[i]",
	`^\s+|[\s;,]+$`, "",
	`([^.])\.$`, "$1",
	`^\(([^()]*[<>][^()]*)\)$`, "$1",
	`\s*\(([^()]*[<>][^()]*)\)`, ", $1",
)

func plainSigns(line string) string {
	line = superscripts.ReplaceAllStringFunc(line, func(digits string) string { return "^" + lowered.Replace(digits) })
	return rewritten(line, signs)
}

var (
	anyWord  = regexp.MustCompile(`\pL[\pL\d_]*`)
	unmarked = strings.NewReplacer("ă", "a", "â", "a", "î", "i", "ș", "s", "ş", "s", "ț", "t", "ţ", "t")
)

// translations gives the language's word for a Romanian or a loose English one. The last few only help to read a range.
var translations = rewrites(
	`^(?:crescato(?:r|are|ri)|increasing)$`, "ascending",
	`^(?:descrescato(?:r|are|ri)|decreasing)$`, "descending",
	`^(?:sortate?|ordonate?)$`, "sorted",
	`^(?:distinct[aei]?|diferite|unice|unique|different)$`, "distinct",
	`^(?:prim[ae]?|primes)$`, "prime",
	`^permutarea?$`, "permutation",
	`^(?:zecimal[ae]|decimal)$`, "decimals",
	`^repeta$`, "repeat",
	`^(?:pana|terminat[ae]?)$`, "until",
	`^(?:egale|egal)$`, "equal",
	`^si$`, "and",
	`^intre$`, "between",
	`^(?:naturale?|nenule?)$`, "natural",
	`^(?:intreg|intregi|int|integers?)$`, "integer",
	`^(?:reale?|double|float)$`, "real",
	`^(?:numar|numere|numbers?)$`, "number",
)

var phrases = rewrites(
	`\bsorted (ascending|descending)`, "$1",
	`\bsorted\b`, "ascending",
	`\bstrict(?:ly)? (ascending|descending)`, "$1 distinct",
	`\buntil (?:la|cu)\b`, "until",
	`(\s)(\d+) decimals\s*($|,)`, "${1}decimals $2$3",
	`\bnumber (natural|integer|real|prime)|(natural|integer|real|prime) number\b`, "$1$2",
	`\bnatural natural\b`, "positive",
	`\bde la (\S+) (?:la|until) `, "between $1 and ",
	`\bfrom (\S+) to `, "between $1 and ",
	`\bbetween (.+?) and `, "$1..",
)

// plainWords translates the words of a line, but no name that is or was described.
func (r *respeller) plainWords(line string) string {
	line = anyWord.ReplaceAllStringFunc(line, func(word string) string {
		plain := unmarked.Replace(strings.ToLower(word))
		translated := rewritten(plain, translations)
		isItem := r.knows(word) || strings.Contains(line, word+"[") || isSubjectOf(line, word)
		if isItem || translated == plain && !reserved[plain] {
			return word
		}
		return translated
	})
	return rewritten(line, phrases)
}

// isSubjectOf reports whether a line has word where the name of an item stands.
func isSubjectOf(line, word string) bool {
	return regexp.MustCompile(`(?:^|[,<=])\s*` + regexp.QuoteMeta(word) + `\s*[:<>]`).MatchString(line)
}

func (r *respeller) knows(name string) bool {
	_, found := r.earlier.find(name)
	return found
}

var (
	// In [1,100] the comma parts two bounds, and not thousands.
	bracketed    = regexp.MustCompile(`(:|\bin\b)\s*([\[(])\s*([^\[\]()]+?)\s*(?:;|\.\.|,\s)\s*([^\[\]()]+?)\s*([\])])`)
	tightBracket = regexp.MustCompile(`([\[(]-?[\w.^]+),(-?[\w.^*]+[\])])`)
	separated    = regexp.MustCompile(`\d+(?:[.,]\d+)+`)
	thousands    = regexp.MustCompile(`^[1-9]\d{0,2}(?:[.,]\d{3})+$`)
	spaced       = regexp.MustCompile(`\b[1-9]\d{0,2}(?: \d{3})+\b`)
	hasDecimals  = regexp.MustCompile(`\b(?:decimals|real)\b`)
	unseparated  = strings.NewReplacer(".", "", ",", "", " ", "")
)

// plainNumbers drops the separators of thousands, and writes decimals with a point.
// 1.000 is a thousand, unless something else on the line has decimals.
func plainNumbers(line string) string {
	line = tightBracket.ReplaceAllString(line, "$1, $2")
	line = spaced.ReplaceAllStringFunc(line, unseparated.Replace)
	isFraction := func(number string) bool { return !thousands.MatchString(number) }
	isReal := hasDecimals.MatchString(line) || slices.ContainsFunc(separated.FindAllString(line, -1), isFraction)
	line = separated.ReplaceAllStringFunc(line, func(number string) string {
		if digits := unseparated.Replace(number); !isReal || len(number)-len(digits) > 1 {
			return digits
		}
		return strings.ReplaceAll(number, ",", ".")
	})
	return bracketed.ReplaceAllStringFunc(line, func(interval string) string {
		parts := bracketed.FindStringSubmatch(interval)
		lo, hi := parts[3], parts[4]
		if parts[2] == "(" {
			lo = moved(lo, 1, decimalsIn(interval))
		}
		if parts[5] == ")" {
			hi = moved(hi, -1, decimalsIn(interval))
		}
		return ": " + lo + ".." + hi
	})
}
