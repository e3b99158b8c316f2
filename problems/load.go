package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/units"
	"arbitru/reference"
	"arbitru/testgen"
)

const (
	manifest = "problem.toml"
	// newestFormat is raised only if a key changes its meaning; older files must still load.
	newestFormat  = 1
	builtinPrefix = "builtin:"
	defaultSeed   = 1
	defaultOutput = 64 * units.MiB
	maxEntries    = 1000 // of groups, claims, solutions or lines
)

var schema = tomlfile.Schema{
	Keys: map[string][]string{
		"": {
			"format", "name", "title", "tags", "seed", "total", "free_points", "model",
			"task", "io", "limits", "build", "check", "input", "groups", "tests", "claims", "solutions",
		},
		"task":   {"type", "files", "source", "signatures", "offer", "start"},
		"io":     {"input", "output"},
		"limits": {"time", "memory", "source", "stack", "output"},
		"build":  {"flags"},
		"check":  {"lines", "tolerance", "program", "interactor", "protocol", "flags", "scale"},
		"input":  {"describe", "validator", "final_line_feed"},
		"groups": {"name", "points", "needs", "rule", "with"},
		"tests": {
			"files", "run", "with", "plan", "planned", "count", "size", "seed", "points", "groups", "example",
			"flags", "validator_args", "splits",
		},
		"claims":    {"points", "holds"},
		"solutions": {"file", "verdict", "score", "groups"},
	},
	Lists: []string{"groups", "tests", "claims", "solutions"},
}

// A loader fills in a Problem. Faults go to the tables, which keep the first.
type loader struct {
	*Problem
	top      tomlfile.Table
	describe string
	flags    []string          // those of [check]
	digests  map[string]string // of files, by name
	pinned   pinnedFS
	programs map[string]*Program
	hashed   units.Bytes
	// finalLineFeed is set if every stored input gets one.
	finalLineFeed bool
}

// Load reads the problem whose problem.toml is at the top of folder. An error
// reads like `problem.toml:12: memory "2048" has no unit; write "2048KB"`.
func Load(folder fs.FS) (*Problem, error) {
	data, err := readSmall(folder, manifest)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingManifest(folder)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", manifest, err)
	}
	top, err := tomlfile.Parse(manifest, data, schema)
	if err != nil {
		return nil, err
	}
	l := &loader{Problem: &Problem{FS: folder}, top: top, digests: map[string]string{}, pinned: pin(folder), programs: map[string]*Program{}}
	for _, read := range []func(){
		l.readHeading, l.readTags, l.readTask, l.readIO, l.readLimits, l.readBuild, l.readCheck, l.readInput,
		l.readModel, l.readGroups, l.readTests, l.fillGroups, l.sharePoints, l.checkSplits,
		l.readClaims, l.readSolutions,
	} {
		read()
		if top.Err() != nil {
			return nil, top.Err()
		}
	}
	l.Digest, l.FS = l.digest(), l.pinned
	return l.Problem, nil
}

func missingManifest(folder fs.FS) error {
	entries, _ := fs.ReadDir(folder, ".") // only for the hint
	for _, entry := range entries {
		// Notepad adds .txt and then hides it.
		if name := strings.ToLower(entry.Name()); name == manifest || name == manifest+".txt" {
			return fmt.Errorf("%s: the folder has no such file; rename %s to %s", manifest, entry.Name(), manifest)
		}
	}
	return fmt.Errorf("%s: the folder has no such file; name the folder of one problem", manifest)
}

func (l *loader) readHeading() {
	t := l.top
	if format := t.Integer("format", 1, math.MaxInt32); format > newestFormat {
		t.Fail("format", "format %d is newer than this arbitru, which reads up to %d; upgrade arbitru", format, newestFormat)
	}
	t.RefuseUnknownKeys()
	// A misplaced key explains a missing one, so look at every table first.
	for _, key := range schema.Keys[""] {
		if slices.Contains(schema.Lists, key) {
			t.Tables(key)
		} else if schema.Keys[key] != nil {
			t.Table(key)
		}
	}
	t.Require("name", `"sums"`)
	l.Name = safeName(t, "name", "sums")
	l.Title = strings.TrimSpace(t.Text("title"))
	if len(l.Title) > 200 || strings.ContainsFunc(l.Title, isInvisible) {
		t.Fail("title", "the title must be one line of at most 200 bytes; put the rest in the statement")
	}
	if l.Title == "" {
		l.Title = l.Name
	}
	l.Total = hundred
	if t.Has("total") {
		l.Total = quantity(t, "total", parsePoints)
	}
	l.Seed = defaultSeed
	if t.Has("seed") {
		l.Seed = t.Integer("seed", 0, math.MaxInt64)
	}
}

func isInvisible(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }

var safeNameSyntax = regexp.MustCompile(`^[\pL\d]([\pL\d_.-]*[\pL\d_])?$`)

// IsName reports whether a text can name a problem, and so a file.
func IsName(name string) bool { return len(name) <= 64 && safeNameSyntax.MatchString(name) }

func safeName(t tomlfile.Table, key, example string) string {
	name := norm.NFC.String(strings.TrimSpace(t.Scalar(key)))
	if t.Has(key) && !IsName(name) {
		t.Fail(key, "%s %.70q cannot be a file name; use up to 64 letters, digits, dots, - and _, like %q", key, name, example)
	}
	return name
}

func (l *loader) readIO() {
	t := l.top.Table("io")
	l.IO = IO{safeName(t, "input", l.Name+".in"), safeName(t, "output", l.Name+".out")}
	for _, side := range [...][2]string{{"input", l.IO.Input}, {"output", l.IO.Output}} {
		if slices.Contains([]string{"stdin", "stdout", "stdio"}, strings.ToLower(side[1])) {
			t.Fail(side[0], "%s %q would be a file of that name; remove the line to use the standard stream", side[0], side[1])
		}
	}
	if l.IO.Input != "" && strings.EqualFold(l.IO.Input, l.IO.Output) {
		t.Fail("output", "the input and the output are the same file; write output = %q", l.Name+".out")
	}
}

func (l *loader) readLimits() {
	t := l.top.Table("limits")
	if l.Task.Type != OutputTask {
		t.Require("time", `"1s"`)
		t.Require("memory", `"64MB"`)
	}
	l.Limits = Limits{
		Time:   quantity(t, "time", units.ParseTime),
		Memory: quantity(t, "memory", units.ParseBytes),
		Source: quantity(t, "source", units.ParseBytes),
		Stack:  quantity(t, "stack", units.ParseBytes),
		Output: quantity(t, "output", units.ParseBytes),
	}
	// In an output task these bound only the setter's own solutions.
	l.Limits.Time, l.Limits.Memory = cmp.Or(l.Limits.Time, 10*time.Second), cmp.Or(l.Limits.Memory, units.GiB)
	if l.Limits.Output == 0 {
		l.Limits.Output = defaultOutput
	}
}

func (l *loader) readBuild() {
	const mostFlags, longestFlag = 50, 200
	t := l.top.Table("build")
	l.BuildFlags = t.Lists("flags", `{ cpp = ["-DONLINE_JUDGE"] }`)
	for id, flags := range l.BuildFlags {
		unfit := func(flag string) bool { return len(flag) > longestFlag || strings.ContainsFunc(flag, isInvisible) }
		if len(flags) > mostFlags || slices.ContainsFunc(flags, unfit) {
			t.Fail("flags", "give %.40q at most %d flags, each one line of up to %d bytes", id, mostFlags, longestFlag)
		}
	}
}

// quantity returns the zero value if key is not written.
func quantity[T any](t tomlfile.Table, key string, parse func(string) (T, error)) (value T) {
	if !t.Has(key) {
		return value
	}
	value, err := parse(t.Scalar(key))
	if err != nil {
		t.Fail(key, "%s %v", key, err)
	}
	return value
}

func (l *loader) readInput() {
	t := l.top.Table("input")
	l.finalLineFeed = t.Has("final_line_feed") && t.Bool("final_line_feed")
	if t.Has("describe") {
		var err error
		l.describe, l.DescriptionLine = t.Text("describe"), t.TextLine("describe", 1)
		l.Description, err = testgen.Parse(l.describe)
		failInText(t, "describe", err)
	}
	if t.Has("validator") {
		l.Validator = l.program(t, "validator", t.Text("validator"))
	}
}

// failInText reports an error from testgen at its line of problem.toml.
func failInText(t tomlfile.Table, key string, err error) {
	if located, ok := errors.AsType[*testgen.Error](err); ok {
		t.FailAt(t.TextLine(key, located.Line), "%s: %s", key, located.Reason)
	} else if err != nil {
		t.Fail(key, "%s: %v", key, err)
	}
}

func (l *loader) readModel() {
	if !l.top.Has("model") {
		return
	}
	written := strings.TrimSpace(l.top.Text("model"))
	name, isBuiltin := strings.CutPrefix(written, builtinPrefix)
	if !isBuiltin {
		l.Model = l.program(l.top, "model", written)
		return
	}
	if _, found := reference.Lookup(name); !found {
		l.top.Fail("model", "there is no built-in solution %.40q; name a source file, or one of builtin:%s", name, strings.Join(reference.Names(), ", builtin:"))
	}
	l.Model = &Program{Builtin: name, Digest: digestOf("builtin", name)}
}

func (l *loader) entries(key string) []tomlfile.Table {
	tables := l.top.Tables(key)
	if len(tables) > maxEntries {
		tables[maxEntries].Fail("", "there are more than %d %s; keep fewer", maxEntries, key)
		return nil
	}
	return tables
}

func (l *loader) readClaims() {
	for _, t := range l.entries("claims") {
		t.Require("points", "40")
		t.Require("holds", `"n <= 1000"`)
		if l.Description == nil {
			t.Fail("holds", "a claim speaks of described values; write describe under [input]")
		}
		claim := Claim{Points: quantity(t, "points", parsePoints), Holds: t.Text("holds"), Line: t.Line("")}
		if t.Err() != nil {
			return
		}
		var err error
		claim.Condition, err = l.Description.Claim(claim.Holds)
		failInText(t, "holds", err)
		l.Claims = append(l.Claims, claim)
	}
}
