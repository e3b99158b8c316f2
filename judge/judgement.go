package judge

import (
	"time"

	"arbitru/judge/message"
	"arbitru/problems/units"
)

// Verdict is the short name of a result.
type Verdict string

// The verdicts.
const (
	Accepted      Verdict = "AC"
	Partial       Verdict = "PA"
	WrongAnswer   Verdict = "WA"
	TimeLimit     Verdict = "TLE"
	MemoryLimit   Verdict = "MLE"
	OutputLimit   Verdict = "OLE"
	RuntimeError  Verdict = "RE"
	CompileFailed Verdict = "CE"
	// JudgeError is the fault of the judge, the problem or the machine. It has no score, not even 0.
	JudgeError Verdict = "JE"
	// Pending is a submission that has not been judged yet.
	Pending Verdict = "PENDING"
	// OK is a run that ended well and had no answer to be compared with.
	OK Verdict = "OK"
	// Skipped is a test that was left out under Job.Skip. It earns nothing, and is never a judgement's verdict.
	Skipped Verdict = "SKIP"
)

// Scored reports whether a result with this verdict has a score.
func (v Verdict) Scored() bool { return v != JudgeError && v != Pending }

// Usage is what a run used.
type Usage struct {
	// CPU is user plus system time over all threads.
	CPU  time.Duration
	Wall time.Duration
	// Memory is the peak of the program's own touched pages, less the empty
	// program's in a language with an interpreter or a virtual machine.
	Memory units.Bytes
}

// TestResult is the result of one test.
type TestResult struct {
	Name string
	// Example is set for a test that was public when it was run.
	Example bool
	Verdict Verdict
	// Score and MaxScore are in points. A group's points are spread evenly over its tests.
	Score, MaxScore units.Points
	Usage
	// Reason says why the test has its verdict. It is often empty for an accepted test.
	Reason message.Text

	// The fields below let a later judgement reuse this result.

	// Share is the part of the test that was earned, from 0 to 1.
	Share units.Points
	// Advice holds the hints that this test adds to the judgement's Notes.
	Advice message.Text
	// Fingerprint is a digest of everything in the problem and the toolchain that the result depends on.
	Fingerprint string
	// Recipe says how the test's input was made, so that the test is recognised after the problem changes.
	// It is empty in older judgements.
	Recipe string
}

// Judgement is the result of a whole submission. Its texts hold no control characters.
type Judgement struct {
	Language string
	// Verdict is JudgeError if any test's is, and otherwise that of the first test not accepted.
	Verdict Verdict
	// Score means nothing unless Verdict.Scored().
	Score, MaxScore units.Points
	// Notes holds the reason for a CE or JE, then hints and warnings.
	Notes      message.Text
	CompileLog string
	Tests      []TestResult
	// Skipped is set if that is the verdict of any test.
	Skipped bool

	// ProblemAtFault marks a JudgeError that any other machine would give too, such as a checker's crash.
	ProblemAtFault bool

	// What the judgement was made with.
	ProblemDigest, Toolchain, Confinement string
	// Build changes with the language's compiler and options. Older judgements have none.
	Build string
	// Worker names the other computer that made it, if one did.
	Worker string
}

// FreePoints is the part of the score that no test earned. It needs all of Tests.
func (j Judgement) FreePoints() units.Points {
	free := j.Score
	for _, test := range j.Tests {
		free = free.Sub(test.Score)
	}
	return free
}
