// Package mutate rewrites a source. It finds the small mistakes that could be made in a right solution, or the small
// changes that might mend a wrong one, and writes one program that makes any of them on demand. It also writes one that
// reports how the source's decisions went, and one that says which line printed what. It runs nothing.
package mutate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"
)

// LongestSource is the most bytes that a source with mutants may have.
const LongestSource = 64 << 10

// The reasons why a source has no mutants.
var (
	ErrLanguage = errors.New("only C, C++ and Python have mutants")
	ErrTooLong  = errors.New("the source is too long")
	ErrTangled  = errors.New("the source is too tangled to read")
)

// Mutant is a source with one small change.
type Mutant struct {
	Line int
	// Was and Now are the changed part of the line.
	Was, Now string
	// NeedsLargeInput is set if its only fault is an array, a type or a constant that is too small.
	NeedsLargeInput bool
	// A constant changes wherever it is used, so there may be several edits.
	edits []edit

	// These are set for a repair. Its patch makes it in the source itself, with no switch.
	Check   Check
	Oddness Oddness
	patch   []edit
}

// An edit puts a text in the place of an expression or a statement.
type edit struct {
	at   *node
	text string
	// when, if it is set, is a condition in C. The edit takes effect only while that holds.
	when string
}

func (e edit) overlaps(other edit) bool {
	return e.at.start < other.at.end && other.at.start < e.at.end && (e.when == "" || other.when == "")
}

// Overlaps reports whether two mutants change the same code, and so cannot be made at once.
func (m Mutant) Overlaps(other Mutant) bool {
	for _, a := range m.edits {
		if slices.ContainsFunc(other.edits, a.overlaps) {
			return true
		}
	}
	return false
}

// Source is a solution with its mutants.
type Source struct {
	Mutants []Mutant

	*dialect
	root *node
	bold bool
	// unoptimised is set where the time to compile matters more than the time to run.
	unoptimised bool
	// mutantsOnLine lists, for each line of the last Program, the mutants to blame if the compiler refuses it.
	mutantsOnLine map[int][]int
}

// Slips finds the small mistakes that a pupil could make in a source. The language is given by its id.
func Slips(language, text string) (*Source, error) { return mutantsOf(language, text, false) }

// BoldChanges makes larger changes, such as a wrong variable. Many are harmless; the others stand for wrong ideas.
// It takes thousands of runs to tell which is which, so Python, which starts slowly, has none.
func BoldChanges(language, text string) (*Source, error) { return mutantsOf(language, text, true) }

func mutantsOf(language, text string, bold bool) (*Source, error) {
	d, root, err := read(language, text)
	if err != nil {
		return nil, err
	} else if bold && !d.typed {
		return nil, ErrLanguage
	}
	f := finder{dialect: d, facts: learn(d, root), bold: bold}
	f.findAll(root)
	kept := sample(f.found, d.mostMutants)
	slices.SortFunc(kept, func(a, b Mutant) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Was, b.Was), cmp.Compare(a.Now, b.Now))
	})
	return &Source{Mutants: kept, dialect: d, root: root, bold: bold}, nil
}

func read(language, text string) (*dialect, *node, error) {
	d := dialectOf(language)
	if d == nil {
		return nil, nil, ErrLanguage
	} else if len(text) > LongestSource {
		return nil, nil, ErrTooLong
	}
	root, err := parse(d, text)
	return d, root, err
}

// sample shuffles a list, the same way each time, and gives its start.
func sample[T any](all []T, most int) []T {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), reflect.Swapper(all))
	return all[:min(len(all), most)]
}

// Only gives the same solution with only some of its mutants.
func (s *Source) Only(mutants []Mutant) *Source {
	part := *s
	part.Mutants = slices.Clone(mutants)
	return &part
}

// Program writes a source that behaves as the solution does, but for the mutants that its Setting names.
func (s *Source) Program() string { return s.write(s) }

const settingName, crashAfterName = "ARBITRU_MUTANTS", "ARBITRU_CRASH_AFTER"

// CrashAfter gives the environment variable that makes a program crash once it has used some CPU time,
// which must be under a second. The sandbox would take several times as long to stop an endless loop.
func CrashAfter(after time.Duration) string {
	return fmt.Sprint(crashAfterName, "=", after.Microseconds())
}

// Setting gives the environment variable that switches some mutants on, by their index.
// No two of them may overlap.
func (s *Source) Setting(chosen ...int) string {
	switches := []byte(strings.Repeat("0", len(s.Mutants)))
	for _, i := range chosen {
		switches[i] = '1'
	}
	return settingName + "=" + string(switches)
}
