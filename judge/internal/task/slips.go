package task

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems/signature"
)

// A grader that was written from a signature names what went wrong in the last line of its standard error. If it
// cannot go on, it then exits with slipStatus. A submission could write such a line too, but gains no point by it.
var slipLine = regexp.MustCompile(`\narbitru: (\w+) (\S*)\n\z`)

const slipStatus = 3

// A slip is what such a grader has found.
type slip struct {
	text message.Text
	// stopped is set if the grader gave up, and ofInput if it did so before it called the function.
	stopped, ofInput bool
}

// slipOf gives the zero slip for any other run.
func (t Program) slipOf(run *runner.Run) slip {
	const longestLine = 200
	f, said := t.Problem.Task.Function, run.Stderr()
	stopped := run.Verdict == runner.RuntimeError && run.ExitCode == slipStatus
	if f == nil || !stopped && run.Verdict != runner.OK {
		return slip{}
	}
	found := slipLine.FindStringSubmatch(stream.ReadAt(said, max(0, said.Size()-longestLine), longestLine))
	if found == nil {
		return slip{}
	}
	written := f.Cpp
	if !run.Program.Toolchain.Native() {
		written = f.Python
	}
	text := wordSlip(f, written, found[1], found[2])
	ofInput := found[1] == "bad_input" || found[1] == "extra_input"
	return slip{text, stopped && text != "", ofInput}
}

// wordSlip uses nothing from the program's line that is not in the signature, so a test cannot leak through it.
func wordSlip(f *signature.Function, written signature.Language, kind, parameter string) message.Text {
	name, expected := message.Public("name", f.Name), message.Public("signature", written.Signature)
	switch kind {
	case "bad_input":
		if slices.Contains(f.Reads, parameter) {
			return message.With("task.bad_input", "name", parameter, "names", f.ReadsInOrder())
		}
	case "bad_length":
		if slices.Contains(f.Writes, parameter) {
			return message.With("task.bad_length", "name", parameter)
		}
	case "extra_input":
		return message.With("task.extra_input", "names", f.ReadsInOrder())
	case "own_main":
		return message.New("task.own_main")
	case "missing":
		return message.New("task.missing", name, expected)
	case "signature":
		return message.New("task.signature", name, expected)
	case "no_result":
		return message.New("task.no_result", name)
	case "wrong_result":
		return message.New("task.wrong_result", name, expected)
	case "printed":
		return message.New("task.printed", name)
	case "not_printed":
		return message.New("task.not_printed", name)
	case "not_in_place":
		return message.New("task.not_in_place", name)
	}
	return ""
}

// modelSlip tells why a model's run gives no answer that pupils could be held to, or is "".
func (t Program) modelSlip(run *runner.Run) message.Text {
	found, f := t.slipOf(run), t.Problem.Task.Function
	switch {
	case found.stopped:
		return found.text
	case found.text.Code() == "task.printed" && f.AssumesChanges:
		// A pupil who printed the right thing would fail for what strtok or a sort has left in the parameter.
		return message.With("signature.prints_or_changes", "names", strings.Join(f.Writes, ", "))
	default:
		return ""
	}
}

// explain puts a slip into a trial that is not right. isChecked is false for a run that has no answer.
func (s slip) explain(trial *Trial, isChecked bool) {
	if s.text == "" || trial.Right() || !s.stopped && !isChecked {
		return
	}
	// A judgement may say that it happened, but not on which tests.
	if !s.ofInput {
		trial.Advice = s.text
	}
	if !s.stopped {
		return
	}
	trial.Reason = s.text.Secret()
	// Nothing crashed: the function gave no answer of the kind that was asked for.
	if isChecked && !s.ofInput {
		trial.Verdict = runner.OK
	}
}
