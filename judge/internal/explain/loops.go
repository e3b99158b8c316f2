package explain

import (
	"regexp"
	"strings"
)

// A loop is a run of lines. Finders list an outer loop before those inside it.
type loop struct{ first, last int }

func (l loop) holds(line int) bool { return l.first <= line && line <= l.last }

// These bound the work on a source that is nothing but loops.
const mostLoops, deepestNesting = 500, 100

var (
	cLoopStart = regexp.MustCompile(`\b(?:(?:for|while)\s*\(|do\b)`)
	cHead      = regexp.MustCompile(`^(?:(for|while|if|switch)\s*\(|(do)\b)`)
	cElse      = regexp.MustCompile(`^\s*else\b`)
)

var (
	loopMacro = regexp.MustCompile(`#\s*define\s+(\w{3,})\([^)]*\)\s*for\b`)
	directive = regexp.MustCompile(`(?m)^[ \t]*#.*`)
	// Nothing in such a loop can change its condition.
	idleLoop = regexp.MustCompile(`^\s*while\s*\((?:[\w\s\[\]%&|]|[<>!=]=|[<>!][\w\s])*\)\s*;`)
)

// withPlainLoops writes for in place of each macro that stands for one.
func (l listing) withPlainLoops() listing {
	const mostMacros = 20
	for _, m := range loopMacro.FindAllStringSubmatch(l.code, mostMacros) {
		l.code = word(m[1], "").ReplaceAllString(l.code, "for"+strings.Repeat(" ", len(m[1])-len("for")))
	}
	l.code = directive.ReplaceAllStringFunc(l.code, func(line string) string { return strings.Repeat(" ", len(line)) })
	return l
}

func cLoops(source listing) (loops []loop) {
	source = source.withPlainLoops()
	tails := map[int]bool{} // where each do ends, since its while starts no loop
	for _, span := range cLoopStart.FindAllStringIndex(source.code, mostLoops) {
		end := statementEnd(source.code, span[0], 0)
		if source.code[span[0]] == 'w' && tails[end] {
			continue
		}
		tails[end] = tails[end] || source.code[span[0]] == 'd'
		loops = append(loops, loop{source.lineAt(span[0]), source.lineAt(end - 1)})
	}
	return loops
}

// statementEnd gives the offset just past the statement that begins at or after start.
func statementEnd(code string, start, depth int) int {
	if start >= len(code) || depth > deepestNesting {
		return len(code)
	}
	start = len(code) - len(strings.TrimLeft(code[start:], " \t\r\n"))
	switch head := cHead.FindStringSubmatch(code[start:]); {
	case strings.HasPrefix(code[start:], "{"):
		return min(closing(code, start)+1, len(code))
	case head == nil:
		for i := start; i < len(code); i++ {
			switch code[i] {
			case ';':
				return i + 1
			case '(', '{':
				i = closing(code, i)
			}
		}
		return len(code)
	case head[2] == "do":
		return statementEnd(code, statementEnd(code, start+len("do"), depth+1), depth+1)
	default:
		end := statementEnd(code, closing(code, start+len(head[0])-1)+1, depth+1)
		if other := cElse.FindString(code[end:]); head[1] == "if" && other != "" {
			return statementEnd(code, end+len(other), depth+1)
		}
		return end
	}
}

var pythonLoopStart = regexp.MustCompile(`^\s*(?:for|while)\b`)

func pythonLoops(source listing) (loops []loop) {
	for first := 1; source.has(first) && len(loops) < mostLoops; first++ {
		head := source.line(first)
		if !pythonLoopStart.MatchString(head) {
			continue
		}
		last := first
		for next := first + 1; source.has(next); next++ {
			if line := source.line(next); strings.TrimSpace(line) == "" {
				continue
			} else if indent(line) <= indent(head) {
				break
			}
			last = next
		}
		loops = append(loops, loop{first, last})
	}
	return loops
}
