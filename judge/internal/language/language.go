// Package language defines programming languages as data and finds their
// toolchains on this machine. It runs no submission and knows no sandbox.
package language

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"arbitru/judge/internal/distro"
	"arbitru/judge/message"
	"arbitru/problems/plaintext"
	"arbitru/problems/tomlsize"
)

// Language is one table of languages.toml; docs/languages.md explains the keys.
type Language struct {
	ID           string   `toml:"-"`
	Like         string   `toml:"like"`
	Name         string   `toml:"name"`
	Extensions   []string `toml:"extensions"`
	Tool         string   `toml:"tool"`
	Locate       []string `toml:"locate"`
	Version      []string `toml:"version"`
	Install      string   `toml:"install"`
	Source       string   `toml:"source"`
	SourceName   string   `toml:"source_name"`
	CodingMark   string   `toml:"coding_mark"`
	Dialect      string   `toml:"dialect"`
	ByteStrings  bool     `toml:"byte_strings"`
	Flags        []string `toml:"flags"`
	StdioFlags   []string `toml:"stdio_flags"`
	Prepare      []string `toml:"prepare"`
	Compile      []string `toml:"compile"`
	CompileEnv   []string `toml:"compile_env"`
	Linker       string   `toml:"linker"`
	LinkerFlags  []string `toml:"linker_flags"`
	LinkerTrial  string   `toml:"linker_trial"`
	Precompile   []string `toml:"precompile"`
	Openings     []string `toml:"openings"`
	Keep         []string `toml:"keep"`
	MainMarker   string   `toml:"main_marker"`
	Run          []string `toml:"run"`
	Env          []string `toml:"env"`
	Paths        []string `toml:"paths"`
	OutOfMemory  []string `toml:"out_of_memory"`
	MemoryReport string   `toml:"memory_report"`
	MemoryStatus []int    `toml:"memory_status"`
	QuietCalls   []string `toml:"quiet_calls"`
	Empty        string   `toml:"empty"`
	Explain      string   `toml:"explain"`
	Since        []string `toml:"since"`

	Adjust []Adjustment `toml:"adjust"`

	// kin holds its own id, after those of the languages that it is a dialect of.
	kin []string
}

// NativeProgram is the file that a language with no run command must produce.
const NativeProgram = "program"

// Native reports whether programs run by themselves, needing no file of the toolchain.
func (l *Language) Native() bool { return len(l.Run) == 0 }

// Set is the languages that a judge knows.
type Set struct {
	byID        map[string]*Language
	byExtension map[string]*Language
}

//go:embed languages.toml
var builtIn []byte

// tables holds definitions as written, so that a key left out differs from an empty one.
type tables map[string]map[string]any

// Load returns the built-in languages with the changes in the user's file, which need not exist.
func Load(userFile string) (*Set, error) {
	all, err := parse("languages.toml", builtIn)
	if err != nil {
		return nil, err
	}
	user, err := readUserFile(userFile)
	if err != nil {
		return nil, err
	}
	for id, table := range user {
		if all[id] == nil {
			all[id] = map[string]any{}
		}
		maps.Copy(all[id], table)
	}
	set := &Set{byID: map[string]*Language{}, byExtension: map[string]*Language{}}
	for _, id := range slices.Sorted(maps.Keys(all)) {
		l, err := all.resolve(id)
		if err != nil {
			return nil, fmt.Errorf("%s: [%s]: %w", userFile, id, err)
		}
		set.byID[id] = l
		_, claimedByUser := user[id]["extensions"]
		for _, extension := range l.Extensions {
			extension = "." + strings.ToLower(strings.TrimPrefix(extension, "."))
			if claimedByUser || set.byExtension[extension] == nil {
				set.byExtension[extension] = l
			}
		}
	}
	return set, nil
}

func readUserFile(path string) (tables, error) {
	const largest = 1 << 20
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > largest):
		return nil, fmt.Errorf("%s must be a text file of at most 1 MB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parse(path, []byte(plaintext.PlainSpaces(text)))
}

func parse(name string, text []byte) (tables, error) {
	if line, err := tomlsize.Check(text, refuseUnknownKey); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	// Decoding into the real type first reports a wrong type with its line.
	err := toml.Unmarshal(text, new(map[string]Language))
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	var parsed tables
	if err == nil {
		err = toml.Unmarshal(text, &parsed)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return parsed, nil
}

// refuseUnknownKey reports the first unknown key only. The decoder's own check would read the whole file again for
// each one.
func refuseUnknownKey(path []string) error {
	table := reflect.TypeFor[Language]()
	if len(path) == 3 && path[1] == "adjust" {
		table = reflect.TypeFor[Adjustment]()
	} else if len(path) != 2 {
		return nil
	}
	for field := range table.Fields() {
		if key := field.Tag.Get("toml"); key != "-" && strings.EqualFold(key, path[len(path)-1]) {
			return nil
		}
	}
	return fmt.Errorf("unknown key %q; docs/languages.md lists the keys", strings.Join(path, "."))
}

// resolve fills in the keys that a language inherits through its key "like". Extensions are never inherited.
func (all tables) resolve(id string) (*Language, error) {
	merged := maps.Clone(all[id])
	like, _ := merged["like"].(string)
	kin := []string{id}
	for depth := 0; like != ""; depth++ {
		base, exists := all[like]
		if !exists || depth > len(all) {
			return nil, fmt.Errorf("like = %q names no language, or leads back to itself", like)
		}
		for key, value := range base {
			if _, set := merged[key]; !set && key != "extensions" {
				merged[key] = value
			}
		}
		// C++20 is a dialect of C++, which only borrows from C.
		if source, named := base["source"]; !named || source == merged["source"] {
			kin = slices.Insert(kin, 0, like)
		}
		like, _ = base["like"].(string)
	}
	text, err := toml.Marshal(merged)
	if err != nil {
		return nil, err
	}
	l := &Language{ID: id, Name: id, Version: []string{"{tool}", "--version"}, kin: kin}
	if err := toml.Unmarshal(text, l); err != nil {
		return nil, err
	}
	if packages, onDebian := strings.CutPrefix(l.Install, "sudo apt install "); onDebian {
		l.Install = distro.Here().Install(strings.Fields(packages)...)
	}
	return l, l.validate()
}

func (l *Language) validate() error {
	switch {
	case l.Tool == "":
		return errors.New(`tool is missing; name the compiler or interpreter, as in tool = "ruby"`)
	case l.Source == "" || filepath.Base(l.Source) != l.Source:
		return errors.New(`source must be a plain file name, as in source = "main.rb"`)
	case len(l.Compile) == 0 && len(l.Run) == 0:
		return errors.New(`give compile, run or both, as in run = ["{tool}", "{source}"]`)
	case l.Dialect != "" && l.Dialect != borland && l.Dialect != turbo:
		return fmt.Errorf("dialect must be %q or %q", borland, turbo)
	case len(l.Version) == 0:
		return errors.New(`version must be a command, as in version = ["{tool}", "--version"]`)
	}
	for key, text := range map[string]string{"source_name": l.SourceName, "coding_mark": l.CodingMark} {
		if pattern, err := regexp.Compile(text); err != nil || text != "" && pattern.NumSubexp() != 1 {
			return fmt.Errorf("%s must be a regular expression with one group", key)
		}
	}
	if _, err := regexp.Compile(l.MemoryReport); err != nil {
		return fmt.Errorf("memory_report must be a regular expression: %w", err)
	}
	return l.validateAdjustments()
}

// Family is the id of the language that this one is a dialect of, or its own.
func (l *Language) Family() string { return l.kin[0] }

// IsKindOf reports whether this is the language with an id, or a dialect of it.
func (l *Language) IsKindOf(id string) bool { return slices.Contains(l.kin, id) }

// ExtraFlags picks from a problem's flags, which are by language id, those that hold for this language.
func (l *Language) ExtraFlags(byID map[string][]string) (flags []string) {
	for _, id := range l.kin {
		flags = append(flags, byID[id]...)
	}
	return flags
}

// RanOutOfMemory reports whether a program that failed with this status and standard error was ended by its
// runtime for want of memory. A program that merely prints the runtime's words matches no report.
func (l *Language) RanOutOfMemory(status int, stderr string) bool {
	if slices.Contains(l.MemoryStatus, status) && regexp.MustCompile(l.MemoryReport).MatchString(stderr) {
		return true
	}
	return slices.ContainsFunc(l.OutOfMemory, func(sign string) bool { return strings.Contains(stderr, sign) })
}

// All returns the languages in order of id.
func (s *Set) All() []*Language {
	return slices.SortedFunc(maps.Values(s.byID), func(a, b *Language) int { return strings.Compare(a.ID, b.ID) })
}

// Pick returns the language with this id or, if id is empty, the one that fileName's extension names.
// If there is none, it says why.
func (s *Set) Pick(id, fileName string) (*Language, message.Text) {
	known := message.Public("known", strings.Join(slices.Sorted(maps.Keys(s.byID)), ", "))
	if id != "" {
		if l := s.byID[id]; l != nil {
			return l, ""
		}
		// Also "c++20", "CPP" and "py".
		lower := strings.ToLower(id)
		for _, l := range []*Language{s.byID[strings.Replace(lower, "c++", "cpp", 1)], s.byExtension["."+lower]} {
			if l != nil {
				return l, ""
			}
		}
		return nil, message.New("build.unknown_language", message.Public("language", strconv.Quote(id)), known)
	}
	// Notepad adds .txt to what it saves.
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(fileName), ".txt"))
	if l := s.byExtension[extension]; l != nil {
		return l, ""
	}
	return nil, message.New("build.unknown_extension", known)
}

// Keeps reports whether a file that the compiler left is part of the program.
func (l *Language) Keeps(name string) bool {
	if l.Native() {
		return name == NativeProgram
	}
	return len(l.Keep) == 0 || slices.ContainsFunc(l.Keep, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, filepath.Base(name)) // a malformed pattern matches nothing
		return matched
	})
}
