package check

import (
	"context"
	"io"
	"strings"

	"arbitru/judge/internal/build"
	"arbitru/judge/internal/runner"
	"arbitru/judge/internal/sandbox/trace"
	"arbitru/judge/internal/setter"
	"arbitru/judge/internal/stream"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/protocol"
)

// Told gives the facts of a test that a checker's protocol may use.
func Told(p *problems.Problem, test problems.Test) protocol.Test {
	return protocol.Test{
		ProblemName: p.Name, InputFile: p.IO.Input, OutputFile: p.IO.Output,
		Number: test.Number, Points: p.OutOf(test), Flags: test.Flags, Scale: p.Check.Scale,
	}
}

// Request gives a checker or an interactor its arguments, the input and the answer.
func Request(call protocol.Call, c Case) runner.Request {
	files := map[string]*io.SectionReader{call.Input: c.Input, call.Answer: c.Answer}
	return runner.Request{Args: call.Args, Files: files}
}

func runChecker(ctx context.Context, k *setter.Programs, c Case, output *io.SectionReader) (Outcome, error) {
	stated := k.Problem.Check
	call := protocol.Named(stated.Protocol).Call(Told(k.Problem, c.Test))
	request := Request(call, c)
	if call.Output == "" {
		request.Stdin = output
	} else if call.Output != call.Answer {
		request.Files[call.Output] = output
	}
	run, err := k.Run(ctx, "checker", stated.Program, request)
	if err != nil {
		return Outcome{}, err
	}
	defer run.Close()
	return Reply(k.Problem, "checker", stated.Program, c.Test, run)
}

// Reply reads the answer of a checker or an interactor. Its failure is the problem's, never a zero.
func Reply(
	p *problems.Problem, role string, listed *problems.Program, test problems.Test, run *runner.Run,
) (Outcome, error) {
	withinLimits := run.Verdict == runner.OK || run.Verdict == runner.RuntimeError
	if run.Stopped != trace.NotStopped || run.Signal != 0 || !withinLimits {
		return Outcome{}, setter.Failure(role, listed.File, run)
	}
	ruling, err := protocol.Named(p.Check.Protocol).Read(protocol.Reply{
		Test: Told(p, test), ExitCode: run.ExitCode,
		Stdout:     stream.ReadAt(run.Stdout(), 0, stream.ShownLog),
		Stderr:     stream.ReadAt(run.Stderr(), 0, stream.ShownLog),
		StderrEnds: stream.Ends(run.Stderr()),
		File: func(name string) (string, bool) {
			file, err := run.Open(name)
			if err != nil {
				return "", false
			}
			defer file.Close()
			data, _ := io.ReadAll(io.LimitReader(file, stream.ShownLog)) // the box is still there
			return string(data), true
		},
	})
	if err != nil {
		why := message.With("setter.bad_reply",
			"role", setter.Role(role), "file", listed.File, "protocol", p.Check.Protocol, "why", err)
		return Outcome{}, setter.Error{Text: build.WithLog(why, stream.Head(run.Stderr()))}
	}
	outcome := Outcome{Share: ruling.Share}
	switch {
	case outcome.Right():
	case ruling.Remark == protocol.Wrong:
		outcome.Reason = message.New("check.wrong").Secret()
	case ruling.Remark == protocol.PartlyRight:
		outcome.Reason = message.New("check.partly_right").Secret()
	default:
		outcome.Reason = message.Quote(stream.Gist(strings.TrimSpace(ruling.Words)))
	}
	return outcome, nil
}
