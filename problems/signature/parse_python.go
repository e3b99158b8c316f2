package signature

import (
	"fmt"
	"regexp"
	"strings"
)

// pythonShape has the groups name, parameters and result.
var pythonShape = regexp.MustCompile(`^\s*(?:def\s+)?([\pL\pN_]+)\s*\(([^()]*)\)\s*(?:->([^:]*))?(?::\s*(?:pass|\.\.\.)?)?\s*$`)

// cppOf gives the type that stands for each of Python's. An int is as wide as C++ allows, whatever the description's
// bounds, so that changing those never changes the signature.
var cppOf = map[string]string{"int": "long long", "float": "double", "bool": "bool", "str": "string"}

var tuple = regexp.MustCompile(`^[tT]uple\s*\[(.*)\]$`)

func parsePython(written string) (*function, error) {
	parts := pythonShape.FindStringSubmatch(written)
	if parts == nil {
		return nil, fail("signature.unreadable")
	}
	f := &function{name: parts[1], inPython: true}
	var err error
	if f.parameters, err = parseEach(parts[2], parsePythonParameter); err != nil {
		return nil, err
	}
	return f, f.parsePythonResult(strings.TrimSpace(parts[3]))
}

func parsePythonParameter(written string) (*parameter, error) {
	name, annotation, _ := strings.Cut(written, ":")
	p, known := pythonType(annotation)
	if !known {
		return nil, fail("signature.python_type", "written", quoted(written))
	}
	p.name = strings.TrimSpace(name)
	return p, nil
}

// parsePythonResult makes a reference parameter of each part of a tuple, as C++ would have it.
func (f *function) parsePythonResult(written string) error {
	unknown := fail("signature.python_result", "name", f.name)
	if written == "None" {
		return nil
	}
	parts := tuple.FindStringSubmatch(written)
	if parts == nil {
		result, known := pythonType(written)
		if !known {
			return unknown
		}
		f.result, result.name, result.checked = result, resultName, true
		return nil
	}
	types := splitAtCommas(parts[1])
	if len(types) < 2 || len(types) > mostParameters {
		return unknown
	}
	for i, annotation := range types {
		p, known := pythonType(annotation)
		if !known {
			return unknown
		}
		p.name, p.reference = fmt.Sprint(resultName, i+1), true
		f.parameters = append(f.parameters, p)
	}
	return nil
}

func pythonType(annotation string) (p *parameter, known bool) {
	t, p := tokensOf(annotation), &parameter{}
	for t.accept("list", "[") || t.accept("List", "[") {
		p.rank++
	}
	p.basic, known = basicNamed(cppOf[t.take()])
	for range p.rank {
		known = t.accept("]") && known
	}
	return p, known && len(t) == 0 && (p.rank < 2 || p.rank == 2 && p.kind != text)
}
