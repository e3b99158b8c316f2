package statement

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

// formula sets the TeX that statements use as plain HTML, which even a school's
// oldest browser shows without a font for mathematics. An unknown command appears as its name.
func formula(tex string) string {
	s := &typesetter{tokens: token.FindAllString(tex, -1), spaced: true}
	var set strings.Builder
	for len(s.tokens) > 0 {
		set.WriteString(s.sequence("}"))
	}
	return set.String()
}

var token = regexp.MustCompile(`(?s)\\[a-zA-Z]+|\\.|.`)

// A typesetter reads a formula's tokens from left to right, and returns HTML for each part that it reads.
type typesetter struct {
	tokens []string
	// depth counts the groups and commands that are open.
	depth int
	// upright is set where letters are not in italics, as within \mathrm.
	upright bool
	// prose is set within \text, where spaces and signs stay as they are written.
	prose bool
	// spaced is set where operators get space around them: everywhere but in subscripts and superscripts.
	spaced bool
	// afterValue is set after a value, where a minus subtracts and is not the sign of a number.
	afterValue bool
}

func (s *typesetter) next() (t string) {
	if len(s.tokens) > 0 {
		t, s.tokens = s.tokens[0], s.tokens[1:]
	}
	return t
}

// take consumes a token, and any spaces before it, if it comes next.
func (s *typesetter) take(wanted string) bool {
	for len(s.tokens) > 1 && strings.TrimSpace(s.tokens[0]) == "" && wanted != " " {
		if strings.TrimSpace(s.tokens[1]) != "" && s.tokens[1] != wanted {
			return false
		}
		s.next()
	}
	found := len(s.tokens) > 0 && s.tokens[0] == wanted
	if found {
		s.next()
	}
	return found
}

// sequence reads up to and including the token end.
func (s *typesetter) sequence(end string) string {
	var set strings.Builder
	for len(s.tokens) > 0 && s.tokens[0] != end {
		set.WriteString(s.atom())
	}
	s.next()
	return set.String()
}

func (s *typesetter) argument() string {
	for len(s.tokens) > 0 && strings.TrimSpace(s.tokens[0]) == "" {
		s.next()
	}
	s.afterValue = false
	set := s.atom()
	s.afterValue = true
	return set
}

// styled reads an argument with one of the typesetter's flags changed.
func (s *typesetter) styled(flag *bool, value bool) string {
	before := *flag
	defer func() { *flag = before }()
	*flag = value
	return s.argument()
}

// atom reads one sign, group or command. Past a depth that no real formula has, tokens are shown as they are.
func (s *typesetter) atom() string {
	const deepest = 40
	t := s.next()
	if s.depth == deepest {
		return html.EscapeString(t)
	}
	s.depth++
	defer func() { s.depth-- }()
	switch {
	case t == "{":
		return s.sequence("}")
	case strings.HasPrefix(t, `\`):
		return s.command(t[1:])
	case s.prose:
		return html.EscapeString(t)
	case t == "^", t == "_":
		return s.scripts(t)
	case strings.TrimSpace(t) == "":
		return ""
	default:
		return s.sign(t)
	}
}

func (s *typesetter) scripts(first string) string {
	other := map[string]string{"^": "_", "_": "^"}[first]
	set := map[string]string{first: s.styled(&s.spaced, false)}
	switch {
	case s.take(other):
		set[other] = s.styled(&s.spaced, false)
		return `<span class="scripts"><sup>` + set["^"] + "</sup><sub>" + set["_"] + "</sub></span>"
	case first == "^":
		return "<sup>" + set[first] + "</sup>"
	default:
		return "<sub>" + set[first] + "</sub>"
	}
}

func (s *typesetter) sign(t string) string {
	if typeset, found := typed[t]; found {
		t = typeset
	}
	wasValue := s.afterValue
	r := []rune(t)[0]
	relation := strings.ContainsRune(relations, r)
	operation := strings.ContainsRune(operations, r)
	s.afterValue = !relation && !operation && !strings.ContainsRune("([{⌊⌈,;", r)
	t = html.EscapeString(t)
	switch {
	case s.spaced && (relation || operation && wasValue):
		return "\u00a0" + t + " "
	case s.spaced && t == "," && len(s.tokens) > 0 && !unicode.IsDigit([]rune(s.tokens[0])[0]):
		return ", "
	case unicode.IsLetter(r) && !s.upright:
		return "<i>" + t + "</i>"
	default:
		return t
	}
}

func (s *typesetter) command(name string) string {
	if sign, found := signs[name]; found {
		return s.sign(sign)
	}
	if space, found := spaces[name]; found {
		return space
	}
	if style, found := styles[name]; found {
		upright, prose := s.upright, s.prose
		defer func() { s.upright, s.prose = upright, prose }()
		s.upright = upright || strings.HasPrefix(name, "math") || name == "operatorname"
		s.prose = prose || strings.HasPrefix(name, "text") || name == "mbox"
		return `<span class="` + style + `">` + s.argument() + "</span>"
	}
	switch name {
	case "frac", "dfrac", "tfrac":
		return `<span class="fraction"><span>` + s.argument() + "</span><span>" + s.argument() + "</span></span>"
	case "binom":
		return `(<span class="fraction open"><span>` + s.argument() + "</span><span>" + s.argument() + "</span></span>)"
	case "sqrt":
		degree := ""
		if s.take("[") {
			degree = "<sup>" + s.sequence("]") + "</sup>"
		}
		return degree + `√<span class="overline">` + s.argument() + "</span>"
	case "pmod":
		return " (mod " + s.argument() + ")"
	case "not":
		if s.take("=") {
			return s.sign("≠")
		}
		return strings.TrimRight(s.argument(), " ") + "\u0338 "
	case "left", "right":
		s.take(".")
		return ""
	case "begin":
		return s.environment()
	case "\\":
		s.afterValue = false
		return "<br>"
	}
	// Any other command is an escaped sign, such as \%, or the name of a function, such as \max.
	s.afterValue = len(name) <= 1
	if s.afterValue {
		return html.EscapeString(name)
	}
	if s.take("(") {
		return html.EscapeString(name) + "("
	}
	return "\u2009" + html.EscapeString(name) + "\u2009"
}

// environment sets rows one under another, as in cases and matrices.
func (s *typesetter) environment() string {
	kind := s.styled(&s.prose, true)
	if kind == "array" {
		s.argument()
	}
	s.afterValue = false
	rows := s.sequence(`\end`)
	s.argument()
	if kind == "cases" {
		return `<span class="rows cases">` + rows + "</span>"
	}
	if strings.HasSuffix(kind, "matrix") {
		return `<span class="rows matrix">` + rows + "</span>"
	}
	return `<span class="rows">` + rows + "</span>"
}
