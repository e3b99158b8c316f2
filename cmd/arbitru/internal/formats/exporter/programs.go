package exporter

import (
	"context"
	_ "embed" // for the programs that go into packages
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/problems"
	"arbitru/problems/plaintext"
	"arbitru/problems/protocol"
)

var (
	//go:embed programs/compare.c
	compareSource string
	//go:embed programs/adapter.h
	adapterSource string
	//go:embed programs/known_input.c
	knownInputSource string
	//go:embed programs/score_only.py
	scoreOnlySource string
)

// A program is one source, which may need the tests before it can be written.
type program struct {
	extension string
	source    func(context.Context) (string, error)
}

func fixed(extension, source string) program {
	return program{extension, func(context.Context) (string, error) { return source, nil }}
}

func (p *Package) addProgram(stem string, source program) {
	p.add(stem+source.extension, func(ctx context.Context, to io.Writer) error {
		text, err := source.source(ctx)
		if err == nil {
			_, err = io.WriteString(to, text)
		}
		return err
	})
}

func (p *Package) text(name string) (string, error) {
	data, err := fs.ReadFile(p.problem.FS, name)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

var cppExtension = regexp.MustCompile(`^\.(cpp\d*|cc|cxx|c\+\+)$`)

// usualExtension is the one by which every judge knows a file's language.
func usualExtension(name string) string {
	extension := strings.ToLower(path.Ext(name))
	if cppExtension.MatchString(extension) {
		return ".cpp"
	}
	return strings.NewReplacer(".py3", ".py", ".pp", ".pas").Replace(extension)
}

// exactExtension is usualExtension, except that it keeps a C++ standard that .cpp does not mean here.
func exactExtension(name string) string {
	extension := strings.ToLower(path.Ext(name))
	if slices.Contains([]string{".cpp11", ".cpp14", ".cpp20", ".cpp23"}, extension) {
		return extension
	}
	return usualExtension(name)
}

func isNewerCpp(extension string) bool { return extension == ".cpp20" || extension == ".cpp23" }

func isC(extension string) bool { return extension == ".c" || extension == ".cpp" }

var include = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">].*$`)

// whole puts a program's headers into its source, each once, since the targets take a checker as one file.
func (p *Package) whole(listed *problems.Program) (source string, err error) {
	done := map[string]bool{}
	var expand func(name string) string
	expand = func(name string) string {
		text, failure := p.text(name)
		err, done[name] = errors.Join(err, failure), true
		return include.ReplaceAllStringFunc(text, func(line string) string {
			wanted := include.FindStringSubmatch(line)[1]
			switch at := slices.IndexFunc(listed.Headers, func(h string) bool { return path.Base(h) == wanted }); {
			case at < 0:
				return line
			case done[listed.Headers[at]]:
				return ""
			default:
				return expand(listed.Headers[at])
			}
		})
	}
	source = expand(listed.File)
	return source, err
}

// checker gives the problem's way of checking as a program of the protocol to, which is cms or kattis.
func (p *Package) checker(to string) (program, error) {
	c := p.problem.Check
	if c.Program != nil {
		return p.converted(c.Program, c.Protocol, to)
	}
	if to == "cms" {
		return fixed(".cpp", p.comparison()), nil
	}
	return p.adapted(".cpp", p.comparison(), "cms", to), nil
}

func (p *Package) converted(listed *problems.Program, from, to string) (program, error) {
	source, err := p.whole(listed)
	extension := exactExtension(listed.File)
	switch {
	case err != nil:
		return program{}, err
	case adapterTarget.MatchString(source):
		// An earlier export already gave this source an adapter, so only the adapter's target is changed.
		return fixed(extension, adapterTarget.ReplaceAllString(source, "#define ADAPT_TO_"+macro(to)+" 1")), nil
	case from == "cms" && to == "cms":
		return p.scoreOnly(listed.File, source), nil
	case from == to:
		return fixed(extension, source), nil
	case !isC(usualExtension(listed.File)):
		return program{}, i18n.Fail("export.refusal.protocol", "file", listed.File, "from", from, "to", to)
	default:
		if from == "kattis" && p.givesParts() {
			p.lose(i18n.Text("export.score_file"))
		}
		if from != validator {
			p.doubtFlags()
		}
		return p.adapted(extension, source, from, to), nil
	}
}

// adapterTarget is the line by which an adapted source says which protocol it speaks.
var adapterTarget = regexp.MustCompile(`(?m)^#define ADAPT_TO_[A-Z]+ 1$`)

func macro(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "-", "_")) }

// bypassesAdapter finds the calls by which a source prints, or ends, without the adapter's knowing.
var bypassesAdapter = regexp.MustCompile(
	`\b(_exit|_Exit|quick_exit)\s*\(|\b(write|dprintf)\s*\(\s*(1|STDOUT_FILENO)\b`)

// scoreOnly keeps a cms checker's words off standard output. Here they may follow the score;
// at Kilonova that earns 0, and in CMS it is an error.
func (p *Package) scoreOnly(name, source string) program {
	extension := exactExtension(name)
	switch {
	case strings.HasSuffix(source, compareSource), strings.HasSuffix(source, scoreOnlySource):
		return fixed(extension, source)
	case isC(usualExtension(name)) && !bypassesAdapter.MatchString(source):
		return p.adapted(extension, source, "cms", "cms")
	case extension == ".py":
		return fixed(extension, "SOURCE = "+strconv.QuoteToASCII(source)+"\n"+scoreOnlySource)
	default:
		p.lose(i18n.Text("export.score_only", "file", name))
		return fixed(extension, source)
	}
}

// doubtFlags tells of tests that an adapter cannot tell apart, since it knows a test only by its input.
func (p *Package) doubtFlags() {
	first := map[string]problems.Test{}
	for _, t := range p.tests {
		twin, found := first[t.Recipe]
		if !found {
			first[t.Recipe] = t
		} else if !slices.Equal(t.Flags, twin.Flags) {
			p.lose(i18n.Text("export.same_input", "first", twin.Name, "second", t.Name))
			return
		}
	}
}

// comparison is the source of a cms checker that compares as the problem does without one.
func (p *Package) comparison() string {
	c := p.problem.Check
	settings := map[string]string{"TOLERANCE": fmt.Sprint(c.Tolerance)}
	var shares []string
	for _, share := range c.Lines {
		shares = append(shares, fmt.Sprint(float(share)))
	}
	if len(shares) > 0 {
		settings["LINES"] = strings.Join(shares, ", ")
	}
	flags := p.tests[len(p.tests)-1].Flags
	if c.Protocol == "kattis" {
		if slices.ContainsFunc(p.tests, func(t problems.Test) bool { return !slices.Equal(t.Flags, flags) }) {
			p.lose(i18n.Text("export.last_flags"))
		}
		settings["KATTIS"] = "1"
		for ; len(flags) > 0; flags = flags[1:] {
			name, value := strings.ToUpper(flags[0]), "1"
			if strings.HasPrefix(name, "FLOAT_") {
				flags = flags[1:]
				number, _ := strconv.ParseFloat(flags[0], 64) // the problem has loaded
				value = fmt.Sprint(number)
			}
			settings[name] = value
			if name == "FLOAT_TOLERANCE" {
				settings["FLOAT_ABSOLUTE_TOLERANCE"], settings["FLOAT_RELATIVE_TOLERANCE"] = value, value
			}
		}
	}
	return defines(settings) + compareSource
}

func defines(settings map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		text += fmt.Sprintf("#define %s %s\n", name, settings[name])
	}
	return text
}

// adapted wraps a source in C or C++ so that it is called, and answers, as the protocol to says.
func (p *Package) adapted(extension, source, from, to string) program {
	settings := map[string]string{"ADAPT_FROM_" + macro(from): "1", "ADAPT_TO_" + macro(to): "1"}
	if p.problem.Check.Interactor != nil && from != validator {
		settings["ADAPT_INTERACTOR"] = "1"
	}
	if scale := p.problem.Check.Scale; scale != "" {
		settings["ADAPT_SCALE_"+macro(scale)] = "1"
	}
	return program{extension, func(ctx context.Context) (string, error) {
		calls, err := p.calls(ctx, from)
		settings["ADAPT_CALLS"] = calls
		const start = "\n\n#ifdef __cplusplus\nstatic char adapt_started = adapt_start();\n#endif\n"
		return defines(settings) + adapterSource + "\n" + source + start, err
	}}
}

// validator is passed in place of a protocol's name when the program to adapt is an input validator.
const validator = "validator"

// calls writes a table of how the program is called on each test. No target tells a checker which test it is on, so
// the rows are found by the hash of the input.
func (p *Package) calls(ctx context.Context, from string) (string, error) {
	var rows []string
	for i, t := range p.tests {
		told := protocol.Test{
			ProblemName: p.problem.Name, InputFile: p.problem.IO.Input, OutputFile: p.problem.IO.Output,
			Number: t.Number, Points: p.problem.OutOf(t), Flags: t.Flags,
		}
		call, most := protocol.Call{Input: problems.InputMark, Args: t.ValidatorArgs}, float(told.Points)
		if from != validator {
			call = p.callOf(protocol.Named(from), told)
		}
		if from == "oji" {
			most, _ = strconv.ParseFloat(call.Args[1], 64) // it is a whole number
		}
		hash, err := p.hashOf(ctx, i)
		if err != nil {
			return "", err
		}
		if len(call.Args) > mostArgs {
			return "", i18n.Fail("export.refusal.many_arguments", "test", t.Name, "most", mostArgs)
		}
		files, args := []string{call.Input, call.Answer, call.Output}, append([]string{"program"}, call.Args...)
		// Where the protocol leaves a name open, it must not be one of the target's own files.
		for role, name := range files {
			if !protocol.Named(from).UsesProblemName {
				files[role] = fmt.Sprint("adapted.", role)
				if at := slices.Index(args, name); at > 0 && name != "" {
					args[at] = files[role]
				}
			}
		}
		rows = append(rows, fmt.Sprintf("{%s, %v, {%s}, {%s}}", hash, most, quoted(files), quoted(args)))
	}
	return strings.Join(rows, ", \\\n    "), nil
}

func (p *Package) callOf(spoken protocol.Protocol, told protocol.Test) protocol.Call {
	if p.problem.Check.Interactor != nil {
		return spoken.Interact(told)
	}
	return spoken.Call(told)
}

const mostArgs = 60 // adapter.h has room for no more

func quoted(words []string) string {
	var all []string
	for _, word := range words {
		all = append(all, strconv.Quote(word))
	}
	return strings.Join(all, ", ")
}

func (p *Package) hashOf(ctx context.Context, position int) (string, error) {
	hash := fnv.New64a()
	err := p.withTest(ctx, position, func(c judge.Case) error {
		_, err := io.Copy(hash, c.Input)
		return err
	})
	return fmt.Sprintf("%#xULL", hash.Sum64()), err
}

// knownInputs accepts just the package's own inputs.
func (p *Package) knownInputs() program {
	return program{".cpp", func(ctx context.Context) (_ string, err error) {
		hashes := make([]string, len(p.tests))
		for i := range hashes {
			if hashes[i], err = p.hashOf(ctx, i); err != nil {
				return "", err
			}
		}
		return defines(map[string]string{"HASHES": strings.Join(hashes, ", \\\n    ")}) + knownInputSource, nil
	}}
}
