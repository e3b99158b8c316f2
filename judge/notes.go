package judge

import (
	"slices"

	"arbitru/judge/internal/advice"
	"arbitru/judge/internal/build"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/units"
)

// Notes gives what a judgement of the job would say of a program that had only these results.
func (p *Program) Notes(job Job, results []TestResult) message.Text {
	return notesOn(job, p.built, results)
}

// notesOn gathers the hints and warnings that concern the submission as a whole.
func notesOn(job Job, p *build.Program, results []TestResult) message.Text {
	var hints message.Text
	var peak units.Bytes
	passedAny, format := false, advice.OnFormat(p.Source.Text()).Text()
	isSilent := func(result TestResult) bool { return result.Advice.Code() == "advice.printed_nothing" }
	everPrints := slices.ContainsFunc(results, func(result TestResult) bool {
		return !isSilent(result) && result.Verdict != Skipped
	})
	for _, result := range results {
		if isSilent(result) && everPrints {
			result.Advice = message.New("advice.printed_nothing_at_times")
		}
		if result.Verdict == WrongAnswer || result.Verdict == Partial {
			hints += format
		}
		if format == "" || result.Advice.Code() != "advice.overflow" {
			hints += result.Advice
		}
		passedAny = passedAny || result.Verdict == Accepted
		peak = max(peak, result.Memory)
		if result.Verdict == MemoryLimit {
			peak = max(peak, job.Limits().Memory+1)
		}
	}
	if slices.ContainsFunc(results, func(result TestResult) bool { return result.Verdict != Accepted }) {
		hints = p.Source.Misfits(passedAny) + hints
	}
	if job.Problem.Task.Type == problems.OutputTask {
		return message.Join(hints, strayOutputs(job, p))
	}
	if !passedAny && slices.ContainsFunc(results, func(result TestResult) bool { return result.Verdict == RuntimeError }) {
		hints = p.OtherLanguage() + hints
	}
	// In a function or a fragment, it is not the submission that opens the input.
	if !passedAny && len(job.Problem.Task.Files) == 0 {
		hints += advice.OnSource(p.Source.Text(), job.Problem.IO.Input)
	}
	return message.Join(hints, advice.OnMemory(p.Globals, peak, job.Limits().Memory))
}
