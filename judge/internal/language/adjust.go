package language

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// An Adjustment makes some compilers treat a source as GCC 12 does on x86-64.
type Adjustment struct {
	// For lists compilers, as "clang" or "gcc 14" and later, and processors, as "arm64".
	For []string `toml:"for"`
	// Only, if set, is the one language that it is for, with its dialects.
	Only    string   `toml:"only"`
	Flags   []string `toml:"flags"`
	Without []string `toml:"without"`
	// With Log set, the flags are given only to a source that has failed to compile, and if both patterns match.
	Log    string `toml:"log"`
	Source string `toml:"source"`
}

var (
	compilerName = regexp.MustCompile(`^(gcc|clang|amd64|arm64)(?: (\d+))?$`)
	releases     = map[string]*regexp.Regexp{
		"gcc":   regexp.MustCompile(`^\S*(?:cc|[cg]\+\+)\S* \(.*?\) (\d+)\.\d`),
		"clang": regexp.MustCompile(`\bclang version (\d+)\.\d`),
	}
)

func (l *Language) validateAdjustments() error {
	names := slices.Clone(l.Since)
	for _, a := range l.Adjust {
		names = append(names, a.For...)
		for _, pattern := range []string{a.Log, a.Source} {
			if _, err := regexp.Compile(pattern); err != nil {
				return fmt.Errorf("adjust: %w", err)
			}
		}
	}
	for _, name := range names {
		if !compilerName.MatchString(name) {
			return fmt.Errorf(`%q names no compiler or processor; write it like "gcc 14", "clang" or "arm64"`, name)
		}
	}
	return nil
}

// compare tells whether the toolchain is of the kind that name gives, and if so whether it is that new.
func (t *Toolchain) compare(name string) (kind, recent bool) {
	compiler, number, _ := strings.Cut(name, " ")
	if releases[compiler] == nil {
		return compiler == runtime.GOARCH, true
	}
	found := releases[compiler].FindStringSubmatch(t.Release)
	if found == nil {
		return false, false
	}
	has, _ := strconv.Atoi(found[1])  // the pattern allows only digits
	wanted, _ := strconv.Atoi(number) // 0 if there is none
	return true, has >= wanted
}

// Is reports whether the toolchain fits a name as Adjustment.For has them.
func (t *Toolchain) Is(name string) bool {
	kind, recent := t.compare(name)
	return kind && recent
}

// ErrTooOld marks a language that the installed compiler does not have.
var ErrTooOld = errors.New("its compiler is too old")

// adjust fits the language to the compiler that was found. Where nothing applies, it stays exactly as written.
func (t *Toolchain) adjust() error {
	for _, name := range t.Since {
		if kind, recent := t.compare(name); kind && !recent {
			return fmt.Errorf("%s is not available: %w; it needs %s or newer, and this is %s",
				t.Name, ErrTooOld, name, t.Release)
		}
	}
	l := *t.Language
	l.Adjust = nil
	var flags []string
	for _, a := range t.Adjust {
		switch {
		case a.Only != "" && !slices.Contains(l.kin, a.Only), !slices.ContainsFunc(a.For, t.Is):
		case a.Log != "":
			l.Adjust = append(l.Adjust, a)
		default:
			unwanted := func(arg string) bool { return slices.Contains(a.Without, arg) }
			flags = append(flags, a.Flags...)
			l.Compile = slices.DeleteFunc(slices.Clone(l.Compile), unwanted)
			l.LinkerFlags = slices.DeleteFunc(slices.Clone(l.LinkerFlags), unwanted)
		}
	}
	// The language's own flags come later, and so have the last word.
	l.Flags = append(flags, l.Flags...)
	t.Language = &l
	return nil
}

// Remedied returns the toolchain with the flags that may mend a failure to compile, or nil if it has no more.
func (t *Toolchain) Remedied(source, log string) *Toolchain {
	var flags []string
	left := slices.DeleteFunc(slices.Clone(t.Adjust), func(a Adjustment) bool {
		fits := regexp.MustCompile(a.Log).MatchString(log) && regexp.MustCompile(a.Source).MatchString(source)
		if fits {
			flags = append(flags, a.Flags...)
		}
		return fits
	})
	if flags == nil {
		return nil
	}
	remedied := t.With(flags)
	remedied.Adjust = left
	return remedied
}
