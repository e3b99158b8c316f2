package multifile

import (
	"path"
	"regexp"
	"strings"
)

// Exact marks a path as whole, so that it cannot match the tail of a longer one.
func Exact(parts ...string) string { return path.Join("/", path.Join(parts...)) }

// Tails lists the names by which a path can be asked for: c, b/c, a/b/c and its Exact one.
func Tails(name string) []string {
	tails := []string{Exact(name)}
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		tails = append(tails, name)
	}
	return tails
}

// heads lists a path and the folders that lead to it.
func heads(name string) (all []string) {
	for ; name != "" && name != "." && name != "/"; name = path.Dir(name) {
		all = append(all, name)
	}
	return all
}

func asPath(dotted string) string { return strings.ReplaceAll(dotted, ".", "/") }

// scopes has a name for each brace that is open: that of its class or namespace, or "".
type scopes []string

var (
	scopeHead = regexp.MustCompile(`\b(?:namespace|class|struct)\s+(?:\w+::)*(\w+)[^()]*$`)
	qualifier = regexp.MustCompile(`(\w+)::$`)
)

// follow takes in the braces of code[from:to].
func (s *scopes) follow(code string, from, to int) {
	for at := from; at < to; at++ {
		if code[at] == '}' && len(*s) > 0 {
			*s = (*s)[:len(*s)-1]
		} else if code[at] == '{' {
			head := code[strings.LastIndexAny(code[:at], ";{}")+1 : at]
			*s = append(*s, lastGroup(scopeHead, head))
		}
	}
}

// of gives the scope of a function here whose name follows head.
func (s scopes) of(head string) string {
	if written := lastGroup(qualifier, head); written != "" || len(s) == 0 {
		return written
	}
	return s[len(s)-1]
}

func lastGroup(pattern *regexp.Regexp, text string) string {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return ""
	}
	return match[len(match)-1]
}

// symbol gives a function a name that differs from those of its overloads, and of functions in other scopes.
func (d Declaration) symbol() string {
	var types []string
	for _, parameter := range d.parameters {
		types = append(types, builtinType(parameter))
	}
	return d.scope + "::" + d.Name + "(" + strings.Join(types, ",") + ")"
}
