package i18n

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"arbitru/judge/message"
)

// A phrase recognises one English wording of the catalogue's test_name table.
type phrase struct {
	name    string
	pattern *regexp.Regexp
	// words is the length of what is not an argument.
	words int
}

// These arguments are names from a description, so that a generator's command is not taken for a phrase.
var argumentPatterns = map[string]string{
	"item": `\w+`, "items": `\w+(?: and \w+| of \w+)?`, "word": `\S+`, "part": `[\w ]+ answer`,
}

var phrases = sync.OnceValue(func() (all []phrase) {
	argument := regexp.MustCompile(`\\\{\\\{\\\.(\w+)\\\}\\\}`)
	for code, forms := range In("en").Forms() {
		if name, isPhrase := strings.CutPrefix(code, "test_name."); isPhrase {
			quoted := regexp.QuoteMeta(forms["other"])
			pattern := argument.ReplaceAllStringFunc(quoted, func(found string) string {
				name := argument.FindStringSubmatch(found)[1]
				return "(?P<" + name + ">" + cmp.Or(argumentPatterns[name], ".+") + ")"
			})
			all = append(all, phrase{name, regexp.MustCompile("^" + pattern + "$"), len(argument.ReplaceAllString(quoted, ""))})
		}
	}
	// "least values" must not be read as "least" and an item.
	slices.SortFunc(all, func(a, b phrase) int { return cmp.Or(b.words-a.words, cmp.Compare(a.name, b.name)) })
	return all
})

// testName translates a test's origin, which the library gives only in English. What it does not know stays as it is.
func testName(c *message.Catalogue, english string) string {
	const longestName = 300
	if len(english) > longestName {
		return english
	}
	for _, p := range phrases() {
		if match := p.pattern.FindStringSubmatch(english); match != nil {
			var args []message.Arg
			for i, name := range p.pattern.SubexpNames()[1:] {
				args = append(args, message.Of(name, testName(c, match[i+1])))
			}
			return c.Say("test_name."+p.name, args...)
		}
	}
	if name, narrowing, isNarrowed := strings.Cut(english, " ("); isNarrowed {
		return testName(c, name) + " (" + narrowing
	}
	if first, rest, isList := strings.Cut(english, ", "); isList {
		return testName(c, first) + ", " + testName(c, rest)
	}
	return english
}
