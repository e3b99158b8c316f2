// Package mutate finds the small mistakes that could be made in a right solution, and writes one program that
// makes any of them on demand. It runs nothing, and knows no problem.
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

const largestSource = 64 << 10

// ErrLanguage is the answer for a source in a language that has no mutants.
var ErrLanguage = errors.New("only C, C++ and Python have mutants")

// Mutant is a source with one small change.
type Mutant struct {
	Line int
	// Was and Now are the changed part of the line.
	Was, Now string
	// OfSize is set if it has too little room for something, and is right otherwise.
	OfSize bool
	// A constant changes wherever it is used, so there may be several edits.
	edits []edit
}

// An edit puts a text in the place of an expression or a statement.
type edit struct {
	at   *node
	text string
	// when, if set, is a condition outside which the code stays as it is.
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
	// owners says, for each line of the program last written, which mutants may have broken it.
	owners map[int][]int
}

// Slips finds the mistakes that pupils make in a text of a language, which is given by its id.
func Slips(language, text string) (*Source, error) { return mutantsOf(language, text, false) }

// Guesses makes up bolder changes. Many are harmless, and say nothing; the others stand for wrong ideas.
// They take thousands of runs to sort out, so a language that starts slowly has none.
func Guesses(language, text string) (*Source, error) { return mutantsOf(language, text, true) }

func mutantsOf(language, text string, guessing bool) (*Source, error) {
	d := dialectOf(language)
	if d == nil || guessing && !d.typed {
		return nil, ErrLanguage
	} else if len(text) > largestSource {
		return nil, fmt.Errorf("it is longer than %d KB", largestSource>>10)
	}
	root, err := parse(d, text)
	if err != nil {
		return nil, err
	}
	f := finder{dialect: d, facts: learn(d, root), guessing: guessing}
	f.findAll(root)
	// A long source gets a sample, the same each time.
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(f.found), reflect.Swapper(f.found))
	kept := f.found[:min(len(f.found), d.mostMutants)]
	slices.SortFunc(kept, func(a, b Mutant) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Was, b.Was), cmp.Compare(a.Now, b.Now))
	})
	return &Source{Mutants: kept, dialect: d, root: root}, nil
}

// Program writes a source that behaves as the solution does, but for the mutants that its Setting names.
func (s *Source) Program() string { return s.write(s) }

const settingName, fuseName = "ARBITRU_MUTANTS", "ARBITRU_FUSE"

// Fuse is the variable of the environment that makes a C or C++ program crash after a CPU time of under a second.
// The sandbox would let an endless loop run several times as long.
func Fuse(after time.Duration) string { return fmt.Sprint(fuseName, "=", after.Microseconds()) }

// Setting is the variable of the environment that makes the program have some mutants, by their index.
// No two of them may overlap.
func (s *Source) Setting(chosen ...int) string {
	switches := []byte(strings.Repeat("0", len(s.Mutants)))
	for _, i := range chosen {
		switches[i] = '1'
	}
	return settingName + "=" + string(switches)
}
