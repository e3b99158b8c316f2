package signature

import (
	"regexp"
	"slices"
	"strings"
)

// tokens are the words and signs of a text that are still to be read.
type tokens []string

var (
	token      = regexp.MustCompile(`[\pL\pN_]+|->|::|&&|\S`)
	identifier = regexp.MustCompile(`^[A-Za-z_]\w{0,63}$`)
)

func tokensOf(written string) tokens { return token.FindAllString(written, -1) }

func (t tokens) peek() string {
	if len(t) == 0 {
		return ""
	}
	return t[0]
}

func (t *tokens) take() string {
	first := t.peek()
	*t = (*t)[min(1, len(*t)):]
	return first
}

// accept takes some tokens if they come next.
func (t *tokens) accept(wanted ...string) bool {
	if len(*t) < len(wanted) || !slices.Equal((*t)[:len(wanted)], wanted) {
		return false
	}
	*t = (*t)[len(wanted):]
	return true
}

// splitAtCommas passes over the commas inside brackets. A blank list has no parts.
func splitAtCommas(list string) (parts []string) {
	if strings.TrimSpace(list) == "" {
		return nil
	}
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case r == '<' || r == '[':
			depth++
		case r == '>' || r == ']':
			depth--
		case r == ',' && depth == 0:
			parts, start = append(parts, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(parts, strings.TrimSpace(list[start:]))
}

// parseEach reads a list of parameters.
func parseEach(list string, parse func(written string) (*parameter, error)) (parameters []*parameter, err error) {
	parts := splitAtCommas(list)
	if len(parts) > mostParameters {
		return nil, fail("signature.too_long", "characters", longestSignature, "parameters", mostParameters)
	}
	for _, written := range parts {
		if strings.Contains(written, "=") {
			return nil, fail("signature.default_value", "written", quoted(written))
		}
		p, err := parse(written)
		if err != nil {
			return nil, err
		}
		parameters = append(parameters, p)
	}
	return parameters, nil
}
