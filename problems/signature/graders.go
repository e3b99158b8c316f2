package signature

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"
	"text/template"
)

// The names of the graders' files.
const (
	CppGraderFile    = "grader.cpp"
	PythonGraderFile = "grader.py"
	CallFile         = "arbitru_call.cpp"
)

//go:embed graders
var graders embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(graders, "graders/*")).Option("missingkey=error")
})

// fill writes one of the graders' files from its template. It adds the values that all of them share.
func (f *function) fill(name string, values map[string]any) string {
	values["Name"], values["Source"] = f.name, f.Source
	values["Decimals"], values["MarksEverySpace"] = f.decimals(), f.marksEverySpace()
	var filled strings.Builder
	if err := templates().ExecuteTemplate(&filled, name, values); err != nil {
		panic(err) // the templates are embedded, and tested
	}
	return filled.String()
}

// variable names a value in a grader. The signature's own names could clash with the grader's.
func (f *function) variable(p *parameter) string {
	if p == f.result {
		return "result"
	}
	if at := slices.Index(f.parameters, p); at >= 0 {
		return fmt.Sprint("arbitru_", at)
	}
	return fmt.Sprint("length_", slices.Index(f.inputs, p))
}

// sizeIn writes a size as an expression of either grader.
func (f *function) sizeIn(s size) string {
	if s.of == nil {
		return fmt.Sprint(s.fixed)
	}
	return f.variable(s.of)
}

// A script is the statements of a grader's function run.
type script []string

func (s *script) add(format string, args ...any) { *s = append(*s, fmt.Sprintf(format, args...)) }

// textReader names the method by which a grader reads a text: as a word, as a whole line, or as the rest of one.
func (p *parameter) textReader() string {
	switch {
	case !p.item.Spaced:
		return "word"
	case p.item.StartsLine:
		return "line"
	default:
		return "rest"
	}
}

// sharesLine reports whether an output is followed on its line by the next, as a matrix's rows are by its columns.
func (f *function) sharesLine(outputs []*parameter, i int) bool {
	array := f.sizedBy(outputs[i])
	return array != nil && i+1 < len(outputs) && hasSize(array.after, outputs[i+1])
}
