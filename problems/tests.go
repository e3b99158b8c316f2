package problems

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/units"
	"arbitru/testgen"
)

// Test is one test of a problem. Exactly one of InputFile, Draw and
// Generator gives its input.
type Test struct {
	Name    string       // "1", "2", …
	Points  units.Points // 0 for an example or a test in groups, unless their rule is "sum" or "each"
	Unsplit units.Points // the points that it shares with others by splits, or 0
	Example bool
	Groups  []string // those that list it directly
	Flags   []string // for the kattis protocol: its block's, or else those of [check]
	// Number is what an oji checker is told: the first number in the name of
	// InputFile, or else the test's position, from 1.
	Number int
	// Stem is set in an output task: pupils get the input as Stem.in, and hand in Stem.out.
	Stem string
	// ValidatorArgs are what the validator is run with. One may be InputMark.
	ValidatorArgs []string

	// Partners are the numbers of the tests that must be right too for this one to earn its points. They depend on
	// the answers, so only the judge can set them.
	Partners []int
	// Part, unless it is "", is shared by the tests that may be a subtask, and that are paired only with one another.
	Part string
	// Joint is set if a group's rule ties the test's points to other tests, so that it needs no partner.
	Joint bool

	// Unended is set if InputFile's last line has no line feed, and programs must get it so.
	Unended bool

	InputFile  string
	AnswerFile string // "" if the model writes the answer, or an interactor needs none
	// Draw writes the input of a description or of a built-in generator. Unless Redraws is set, attempt is 0.
	Draw func(w io.Writer, attempt int) error
	// Redraws is set if the test comes from the description and there is a validator.
	// The input is then the first attempt that the validator accepts.
	Redraws   bool
	Builtin   string   // the name of the built-in generator that Draw runs, or ""
	Generator *Program // a source that prints the input when run with Args
	Args      []string

	// Fair is set if the judge chooses the input. This is then test number Slot of that plan, counted from 0, and
	// Draw writes the input that it starts from.
	Fair *FairPlan
	Slot int

	// Seed is from 1 to 2^31-1, and 0 for a hand-written test. Unless stated, it depends only on
	// the problem's seed, the text of with or run, and how many tests have had
	// that same text before.
	Seed int64
	// Recipe, in hexadecimal, is equal for two tests only if their inputs are, under one
	// validator. It says nothing of the answer.
	Recipe string
	// AnswerRecipe is the same for the answer: it covers the answer file, or the
	// input, the model and the I/O file names.
	AnswerRecipe string

	Origin Origin
	Line   int // of its [[tests]] block in problem.toml
}

// HasOwnPoints reports whether the test earns points that no group's rule ties to others. Such a test is never skipped.
func (t Test) HasOwnPoints() bool { return !t.Joint && !t.Points.IsZero() }

// Origin tells a person where a test comes from: its file, its command, its narrowing or its name in a plan.
type Origin struct{ Text message.Text }

// String gives the origin in English.
func (o Origin) String() string { return o.Text.Clauses() }

// Message lets an origin be the argument of a message, and be translated with it.
func (o Origin) Message() message.Text { return o.Text }

// verbatim is something that the problem's author wrote, which no language changes.
func verbatim(written string) message.Text {
	if written == "" {
		return ""
	}
	return message.With("quote", "words", written)
}

// Tests returns the tests for a seed, in order. Only the inputs and answers
// depend on the seed.
func (p *Problem) Tests(seed int64) []Test {
	var tests []Test
	earlier := map[string]int{}
	for i := range p.blocks {
		b := &p.blocks[i]
		for k := range b.count {
			test := Test{
				Name:    strconv.Itoa(len(tests) + 1),
				Points:  b.points,
				Example: b.example,
				Groups:  slices.Clone(b.groups),
				Part:    b.part(),
				Joint:   p.isJoint(b),
				Line:    b.line,
			}
			test.Flags = slices.Clone(b.flags)
			test.Number = len(tests) + 1
			test.ValidatorArgs = slices.Clone(b.validatorArgs)
			if b.files != nil {
				file := b.files[k]
				test.InputFile = file.input
				test.AnswerFile = file.answer
				test.Origin = Origin{verbatim(file.input)}
				test.Recipe = file.inputDigest
				test.AnswerRecipe = file.answerDigest
				test.Unended = file.unended
				if number, err := strconv.Atoi(firstNumber.FindString(path.Base(file.input))); err == nil {
					test.Number = number
				}
			} else {
				test.Seed = b.seedOf(k, seed, earlier)
				if b.drawn != nil {
					p.setDrawn(&test, b, k)
				} else {
					b.setGenerator(&test)
				}
			}
			if test.AnswerFile == "" && p.Model == nil {
				test.AnswerRecipe = digestOf("no answer")
			} else if test.AnswerFile == "" {
				test.AnswerRecipe = digestOf(test.Recipe, p.Model.Digest, p.IO.Input, p.IO.Output)
				if p.Task.Digest != "" {
					test.AnswerRecipe = digestOf(test.AnswerRecipe, p.Task.Digest)
				}
			}
			tests = append(tests, test)
		}
	}
	p.splitPoints(tests)
	p.planFairly(tests)
	if p.Task.Type == OutputTask {
		nameOutputs(tests)
	}
	return tests
}

var firstNumber = regexp.MustCompile(`\d+`)

// seedOf gives the block's test k its seed, and counts it among the earlier tests.
func (b *block) seedOf(k int, problemSeed int64, earlier map[string]int) int64 {
	if b.seed != 0 {
		return b.seed
	}
	identity := b.identity
	if b.drawn != nil {
		_, key := b.drawn.caseOf(k)
		identity += key
	}
	earlier[identity]++
	return testSeed(problemSeed, identity, earlier[identity]-1)
}

func testSeed(seed int64, identity string, earlier int) int64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", seed, earlier, identity))
	return 1 + int64(binary.BigEndian.Uint64(sum[:])%math.MaxInt32)
}

func (b *block) setGenerator(test *Test) {
	seed := test.Seed
	version := strconv.Itoa(testgen.Version)
	args := withSeed(b.args, seed)
	test.Origin = Origin{verbatim(strings.Join(append([]string{b.origin}, args...), " "))}
	if b.generator != nil {
		test.Generator = b.generator
		test.Args = args
		test.Recipe = digestOf(append([]string{"run", b.generator.Digest}, args...)...)
		return
	}
	test.Recipe = digestOf(append([]string{"builtin", version, b.builtin}, args...)...)
	test.Builtin = b.builtin
	test.Draw = func(w io.Writer, _ int) error {
		generate, err := testgen.Builtin(b.builtin, args)
		if err != nil {
			return err
		}
		return generate(w)
	}
}

const seedMark = "{seed}"

func withSeed(args []string, seed int64) []string {
	filled := make([]string, len(args))
	for i, arg := range args {
		filled[i] = strings.ReplaceAll(arg, seedMark, strconv.FormatInt(seed, 10))
	}
	return filled
}
