package homework

import (
	"fmt"
	"regexp"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
)

// Pattern tells the pupil, and perhaps the problem, from a file's name or the end of its path.
type Pattern struct {
	text          string
	expression    *regexp.Regexp
	user, problem int
}

var placeholder = regexp.MustCompile(`\{(user|problem)\}|\*`)

// ParsePattern reads a template such as "{user}{problem}.cpp", or a regular
// expression whose groups are named user and problem, or come in that order.
func ParsePattern(text string, problems []string) (*Pattern, error) {
	source := text
	if strings.Contains(text, "{user}") {
		source = fromTemplate(text, problems)
	}
	expression, err := regexp.Compile("(?i)^(?:" + source + ")$")
	if err != nil || expression.NumSubexp() == 0 {
		return nil, fmt.Errorf(`the pattern %q has no {user}; write it like "{user}{problem}.cpp", `+
			`or as a regular expression with groups`, text)
	}
	p := &Pattern{text, expression, expression.SubexpIndex("user"), expression.SubexpIndex("problem")}
	if p.user < 0 {
		p.user = 1
		if p.problem == 1 {
			p.user = 2
		} else if p.problem < 0 && expression.NumSubexp() > 1 {
			p.problem = 2
		}
	}
	if p.user > expression.NumSubexp() {
		return nil, fmt.Errorf("the pattern %q has no group for the user", text)
	}
	return p, nil
}

func fromTemplate(template string, problems []string) string {
	// A number right after an id has only as many digits as it must.
	choices := []string{fmt.Sprintf(`\d{1,%d}`, len(fmt.Sprint(len(problems))))}
	for _, name := range problems {
		choices = append(choices, regexp.QuoteMeta(name))
	}
	meanings := map[string]string{
		"{user}": `(?P<user>[^/]+?)`, "{problem}": `(?P<problem>` + strings.Join(choices, "|") + `)`, "*": `[^/]*`,
	}
	var expression strings.Builder
	at := 0
	for _, span := range placeholder.FindAllStringIndex(template, -1) {
		expression.WriteString(regexp.QuoteMeta(template[at:span[0]]) + meanings[template[span[0]:span[1]]])
		at = span[1]
	}
	return expression.String() + regexp.QuoteMeta(template[at:])
}

// owner tries the file's name first, then ever more of its path; each without its extension, then with it.
func (p *Pattern) owner(parts []string) owner {
	for from := len(parts) - 1; from >= 0; from-- {
		tail := strings.Join(parts[from:], "/")
		for _, candidate := range []string{stem(tail), tail} {
			if match := p.expression.FindStringSubmatch(candidate); match != nil && names.Tidy(match[p.user]) != "" {
				o := owner{name: match[p.user], rest: parts}
				if p.problem > 0 {
					o.problem = match[p.problem]
				}
				return o
			}
		}
	}
	return owner{whyNot: i18n.Text("homework.pattern_unfit", "pattern", p.text), rest: parts}
}
