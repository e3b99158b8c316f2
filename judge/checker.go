package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/internal/check"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/problems"
	"arbitru/problems/units"
)

// A protocol is how one judge's checkers are called and how they answer.
type protocol struct {
	call func(w *Workbench, c Case, output *io.SectionReader) invocation
	// read fails if the checker did not answer as the protocol says.
	read func(r reply) (check.Outcome, error)
}

// The names of a checker's files in its box, where the protocol leaves them open.
const (
	inputFile  = "input"
	outputFile = "output"
	answerFile = "answer"
)

var protocols = map[string]protocol{
	"testlib":         {byArguments(inputFile, outputFile, answerFile), readTestlib},
	"cms":             {byArguments(inputFile, answerFile, outputFile), readCMS},
	"kilonova-legacy": {byArguments(outputFile, answerFile, inputFile), readPercent},
	"kattis":          {callKattis, readKattis},
	"infoarena":       {byNames, readInfoarena},
	"oji":             {callOJI, readOJI},
}

func byArguments(order ...string) func(*Workbench, Case, *io.SectionReader) invocation {
	return func(_ *Workbench, c Case, output *io.SectionReader) invocation {
		return invocation{args: order, files: map[string]*io.SectionReader{inputFile: c.Input, answerFile: c.Answer, outputFile: output}}
	}
}

// callKattis makes the box itself the feedback folder.
func callKattis(_ *Workbench, c Case, output *io.SectionReader) invocation {
	return invocation{
		args: append([]string{inputFile, answerFile, "./"}, c.Test.Flags...), stdin: output,
		files: map[string]*io.SectionReader{inputFile: c.Input, answerFile: c.Answer},
	}
}

func byNames(w *Workbench, c Case, output *io.SectionReader) invocation {
	p := w.problem
	in, out := cmp.Or(p.IO.Input, p.Name+".in"), cmp.Or(p.IO.Output, p.Name+".out")
	return invocation{files: map[string]*io.SectionReader{in: c.Input, out: output, strings.TrimSuffix(out, path.Ext(out)) + ".ok": c.Answer}}
}

func callOJI(w *Workbench, c Case, output *io.SectionReader) invocation {
	in := byNames(w, c, output)
	in.args = []string{strconv.Itoa(c.Test.Number), wholePoints(w.points(c.Test)).Exact()}
	return in
}

// wholePoints is what a checker that counts in whole points is told a test is worth.
func wholePoints(worth units.Points) units.Points {
	if worth.IsZero() || strings.Contains(worth.Exact(), "/") {
		return units.Ratio(100, 1)
	}
	return worth
}

// points is what a checker's points are out of: the test's own, or else its first group's.
func (w *Workbench) points(test problems.Test) units.Points {
	if test.Points.IsZero() && len(test.Groups) > 0 {
		return w.problem.Groups[slices.IndexFunc(w.problem.Groups, func(g problems.Group) bool { return g.Name == test.Groups[0] })].Points
	}
	return test.Points
}

func (w *Workbench) runChecker(ctx context.Context, c Case, output *io.SectionReader) (check.Outcome, error) {
	listed := w.problem.Check.Program
	in := protocols[w.problem.Check.Protocol].call(w, c, output)
	in.limits = w.helperLimits()
	e, err := w.run(ctx, "checker", listed, in)
	if err != nil {
		return check.Outcome{}, err
	}
	defer e.Close()
	return w.readReply("checker", listed, c, e)
}

// A reply is a checker or interactor that has exited by itself.
type reply struct {
	*execution
	points units.Points
	scale  string
}

func (w *Workbench) readReply(role string, listed *problems.Program, c Case, e *execution) (check.Outcome, error) {
	if e.Stopped != trace.NotStopped || e.Signal != 0 || e.verdict != OK && e.verdict != RuntimeError {
		return check.Outcome{}, failure(role, listed.File, e)
	}
	rules := w.problem.Check
	outcome, err := protocols[rules.Protocol].read(reply{e, w.points(c.Test), rules.Scale})
	if err != nil {
		return check.Outcome{}, problemError("the %s %s (protocol %s) failed: %v\n%s", role, listed.File, rules.Protocol, err, head(e.Stderr()))
	}
	if outcome.Message = gist(strings.TrimSpace(outcome.Message)); outcome.Share.Equal(whole) {
		outcome.Message = ""
	}
	return outcome, nil
}

var whole = units.Ratio(1, 1)

func (r reply) stdout() string { return readAt(r.Stdout(), 0, shownLog) }
func (r reply) stderr() string { return readAt(r.Stderr(), 0, shownLog) }

func (r reply) file(name string) (text string, exists bool) {
	file, err := r.Open(name)
	if err != nil {
		return "", false
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, shownLog)) // the box is still there
	return string(data), true
}

func (r reply) badExit() error { return fmt.Errorf("it returned %d", r.ExitCode) }

// scored reads "NUMBER message", where the number is from 0 to most. On a test
// worth nothing, whose points cannot be divided, any score above 0 is full.
func scored(text string, most units.Points) (check.Outcome, error) {
	word := append(strings.Fields(text), "")[0]
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(value) {
		return check.Outcome{}, fmt.Errorf("it gave %.40q where a score should be", word)
	}
	outcome := check.Outcome{Message: strings.TrimPrefix(strings.TrimSpace(text), word)}
	// Adding 0 turns -0 into 0.
	score, err := units.ParsePoints(strconv.FormatFloat(value+0, 'f', 9, 64))
	switch {
	case err == nil && most.IsZero():
		if !score.IsZero() {
			outcome.Share = whole
		}
	case err != nil || score.Cmp(most) > 0:
		return check.Outcome{}, fmt.Errorf("it gave the score %.40s, outside 0 to %v", word, most)
	default:
		outcome.Share = score.Div(most)
	}
	return outcome, nil
}

// printedScore reads a score from standard output. The message may be on either stream.
func (r reply) printedScore(most units.Points) (check.Outcome, error) {
	if r.ExitCode != 0 {
		return check.Outcome{}, r.badExit()
	}
	outcome, err := scored(r.stdout(), most)
	outcome.Message = cmp.Or(strings.TrimSpace(outcome.Message), r.stderr())
	return outcome, err
}

func readPercent(r reply) (check.Outcome, error)   { return r.printedScore(units.Ratio(100, 1)) }
func readInfoarena(r reply) (check.Outcome, error) { return r.printedScore(r.points) }
func readOJI(r reply) (check.Outcome, error)       { return r.printedScore(wholePoints(r.points)) }

var cmsMessages = strings.NewReplacer("translate:wrong", "the output is wrong", "translate:partial", "the output is partly right")

func readCMS(r reply) (check.Outcome, error) {
	outcome, err := r.printedScore(whole)
	outcome.Message = cmsMessages.Replace(outcome.Message)
	return outcome, err
}

// The first such line is testlib's verdict. A later one may be quoted from the submission's output.
var testlibVerdict = regexp.MustCompile(
	`(?m)^(?:wrong answer|wrong output format|unexpected eof|FAIL|points |partially correct \((\d{1,9})\)(.*))`)

// readPartlyCorrect reads quitf(_pc(n), ...), whose exit status n alone would pass for another verdict.
func readPartlyCorrect(r reply) (outcome check.Outcome, partly bool, err error) {
	match := testlibVerdict.FindStringSubmatch(ends(r.Stderr()))
	if match == nil || match[1] == "" {
		return outcome, false, nil
	}
	// Some builds of testlib add 50 to the status.
	if n, _ := strconv.Atoi(match[1]); r.ExitCode != n%256 && r.ExitCode != (n+50)%256 {
		return outcome, false, nil
	}
	most := units.Ratio(100, 1)
	if r.scale == "points" {
		most = r.points
	}
	outcome, err = scored(match[1]+" "+match[2], most)
	return outcome, true, err
}

func readTestlib(r reply) (check.Outcome, error) {
	const wrong, malformed, extraOutput, points, earlyEnd = 1, 2, 4, 7, 8
	if outcome, partly, err := readPartlyCorrect(r); partly {
		return outcome, err
	}
	switch r.ExitCode {
	case 0:
		return check.Outcome{Share: whole}, nil
	case wrong, malformed, extraOutput, earlyEnd:
		return check.Outcome{Message: r.stderr()}, nil
	case points:
		// A checker may log before it gives its verdict.
		said := "\n" + ends(r.Stderr())
		at := strings.LastIndex(said, "\npoints ")
		if at < 0 {
			return check.Outcome{}, fmt.Errorf(`it returned %d without printing "points X"`, points)
		}
		most := map[string]units.Points{"fraction": whole, "percent": units.Ratio(100, 1), "points": r.points}[r.scale]
		outcome, err := scored(said[at+len("\npoints "):], most)
		if err != nil {
			err = fmt.Errorf("%w; scale under [check] says what its points count", err)
		}
		return outcome, err
	default:
		return check.Outcome{}, r.badExit()
	}
}

func readKattis(r reply) (outcome check.Outcome, err error) {
	const right, wrong = 42, 43
	switch r.ExitCode {
	case right:
		outcome.Share = whole
		if text, exists := r.file("score.txt"); exists {
			outcome, err = scored(text, r.points)
		} else if text, exists := r.file("score_multiplier.txt"); exists {
			outcome, err = scored(text, whole)
		}
	case wrong:
	default:
		err = r.badExit()
	}
	forTeam, _ := r.file("teammessage.txt")
	forJudge, _ := r.file("judgemessage.txt")
	if outcome.Message = cmp.Or(forJudge, forTeam); err != nil && forJudge != "" {
		err = fmt.Errorf("%w: %s", err, gist(forJudge))
	}
	return outcome, err
}
