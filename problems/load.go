package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"arbitru/judge/message"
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
			"format", "name", "title", "tags", "seed", "total", "free_points", "pair_tests", "model",
			"task", "io", "limits", "build", "check", "input", "groups", "tests", "claims", "solutions",
		},
		"task": {
			"type", "signature", "index_from", "changes", "files", "source", "signatures", "offer", "start",
			"languages", "forbid",
		},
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

// Fault is a mistake in problem.toml, with its line and its key. Most errors of Load are one.
type Fault = tomlfile.Fault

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
	// finalLineFeed is set if every stored input is to end with a line feed, even where its file does not.
	finalLineFeed bool
}

// Load reads the problem whose problem.toml is at the top of folder. An error
// reads like `problem.toml:12: memory "2048" has no unit; write "2048KB"`.
func Load(folder fs.FS) (*Problem, error) {
	data, err := readSmall(folder, manifest)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missingManifest(folder)
	} else if err != nil {
		return nil, message.NewError("loader.in_file", "file", manifest, "why", err)
	}
	top, err := tomlfile.Parse(manifest, data, schema)
	if err != nil {
		return nil, err
	}
	l := &loader{
		Problem:  &Problem{FS: folder},
		top:      top,
		digests:  map[string]string{},
		pinned:   pin(folder),
		programs: map[string]*Program{},
	}
	for _, read := range []func(){
		l.readHeading, l.readTags, l.readTask, l.readIO, l.readLimits, l.readBuild, l.readCheck, l.readInput,
		l.readSignature, l.readModel, l.readGroups, l.readTests, l.fillGroups, l.shareGroupPoints, l.sharePoints,
		l.checkSplits, l.readPairing, l.readClaims, l.readSolutions,
	} {
		read()
		if top.Err() != nil {
			return nil, top.Err()
		}
	}
	l.Digest = l.digest()
	l.FS = l.pinned
	return l.Problem, nil
}

func missingManifest(folder fs.FS) error {
	entries, _ := fs.ReadDir(folder, ".") // only for the hint
	for _, entry := range entries {
		// Notepad adds .txt and then hides it.
		if name := strings.ToLower(entry.Name()); name == manifest || name == manifest+".txt" {
			return message.NewError("loader.misnamed_manifest", "file", manifest, "found", entry.Name())
		}
	}
	return message.NewError("loader.no_manifest", "file", manifest)
}

func (l *loader) readHeading() {
	t := l.top
	if format := t.Integer("format", 1, math.MaxInt32); format > newestFormat {
		t.Fail("format", "loader.newer_format", "format", format, "newest", newestFormat)
	}
	t.RefuseUnknownKeys()
	// A key that seems to be missing is often under the wrong table, which is the more useful fault to report. So
	// look for unknown keys in every table first.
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
		t.Fail("title", "loader.bad_title")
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
		t.Fail(key, "loader.bad_name",
			"key", key, "name", fmt.Sprintf("%.70q", name), "example", strconv.Quote(example))
	}
	return name
}

func (l *loader) readIO() {
	t := l.top.Table("io")
	l.IO = IO{safeName(t, "input", l.Name+".in"), safeName(t, "output", l.Name+".out")}
	for _, side := range [...][2]string{{"input", l.IO.Input}, {"output", l.IO.Output}} {
		if slices.Contains([]string{"stdin", "stdout", "stdio"}, strings.ToLower(side[1])) {
			t.Fail(side[0], "loader.stream_as_file", "key", side[0], "name", strconv.Quote(side[1]))
		}
	}
	if l.IO.Input != "" && strings.EqualFold(l.IO.Input, l.IO.Output) {
		t.Fail("output", "loader.same_file", "example", strconv.Quote(l.Name+".out"))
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
	l.Limits.Time = cmp.Or(l.Limits.Time, 10*time.Second)
	l.Limits.Memory = cmp.Or(l.Limits.Memory, units.GiB)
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
			t.Fail("flags", "loader.bad_build_flags",
				"language", fmt.Sprintf("%.40q", id), "flags", mostFlags, "count", longestFlag)
		}
	}
}

// quantity reads key with parse, and records a fault if that fails. It returns the zero value if key is not
// written.
func quantity[T any](t tomlfile.Table, key string, parse func(string) (T, error)) (value T) {
	if !t.Has(key) {
		return value
	}
	value, err := parse(t.Scalar(key))
	if err != nil {
		t.Fail(key, "loader.bad_quantity", "key", key, "why", err)
	}
	return value
}

func (l *loader) readInput() {
	t := l.top.Table("input")
	l.finalLineFeed = t.Has("final_line_feed") && t.Bool("final_line_feed")
	if t.Has("describe") {
		var err error
		l.describe = t.Text("describe")
		l.DescriptionLine = t.TextLine("describe", 1)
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
		t.FailAt(t.TextLine(key, located.Line), key, "loader.in_key", "key", key, "why", located.Reason)
	} else if err != nil {
		t.Fail(key, "loader.in_key", "key", key, "why", err)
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
		l.top.Fail("model", "loader.unknown_model",
			"name", fmt.Sprintf("%.40q", name), "names", strings.Join(reference.Names(), ", builtin:"))
	}
	l.Model = &Program{Builtin: name, Digest: digestOf("builtin", name)}
}

func (l *loader) entries(key string) []tomlfile.Table {
	tables := l.top.Tables(key)
	if len(tables) > maxEntries {
		tables[maxEntries].Fail("", "loader.too_many_entries", "most", maxEntries, "key", key)
		return nil
	}
	return tables
}

func (l *loader) readClaims() {
	for _, t := range l.entries("claims") {
		t.Require("points", "40")
		t.Require("holds", `"n <= 1000"`)
		if l.Description == nil {
			t.Fail("holds", "loader.claim_without_description")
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
