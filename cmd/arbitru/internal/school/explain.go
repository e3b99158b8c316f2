package school

import (
	"context"
	"errors"
	"strings"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/problem/diagnose"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
)

// Explanation is what is known so far of a source's faults, as far as the viewer may know it.
type Explanation struct {
	Findings []judge.Finding
	// Awaited is set while the search is under way, so the page should ask again.
	Awaited bool
}

// An inquiry is a search for the faults in a source.
// It is made only once someone looks at the result, and only while no submission needs the judge.
type inquiry struct {
	author int64
	find   func(context.Context) ([]judge.Finding, error)
	keep   func(context.Context, []judge.Finding) error
}

// inquire starts a search unless the source's author has one in the line. A page that is still waiting will ask again.
func (s *School) inquire(i inquiry) {
	if _, busy := s.inquiring.LoadOrStore(i.author, true); busy {
		return
	}
	background.Start(s.explaining, func(ctx context.Context, _ func(struct{})) (struct{}, error) {
		defer s.inquiring.Delete(i.author)
		if err := s.answer(ctx, i); err != nil && ctx.Err() == nil {
			s.Logf("warning: a source could not be explained: %v", err)
		}
		return struct{}{}, nil
	})
}

func (s *School) answer(ctx context.Context, i inquiry) error {
	var found []judge.Finding
	err := s.queue.WhenIdle(ctx, func(ctx context.Context) (err error) {
		found, err = i.find(judge.InBackground(ctx))
		return err
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// A failed search is recorded as having found nothing, so that the page stops asking.
	return errors.Join(err, i.keep(ctx, found))
}

func (v View) getsExplanations(a *roster.Assignment) bool { return v.Who.Teacher || a.Explains }

// Explain is Findings for a page that shows the source. It also gives the report's compile log the source's own name.
func (v View) Explain(ctx context.Context, r *Report, data []byte) (Explanation, error) {
	found, err := v.Findings(ctx, r)
	source := judge.Source{Name: r.FileName, Language: r.Language, Data: data}
	r.Judgement.CompileLog = v.school.Judge.Local.NamedLog(source, r.Judgement.CompileLog)
	return found, err
}

// Findings gives the faults in the source of a report that the viewer was given, and starts the search if there has
// been none. It goes by the verdict that they see. So where only the examples are shown, it reveals nothing about the
// other tests.
func (v View) Findings(ctx context.Context, r *Report) (Explanation, error) {
	s, verdict := v.school, r.Judgement.Verdict
	if !v.getsExplanations(r.Assignment) || !verdict.Scored() || verdict == judge.Accepted || verdict == judge.OK {
		return Explanation{}, nil
	}
	found, stored, err := s.Store.Findings(ctx, r.Result)
	if err != nil {
		return Explanation{}, err
	}
	if !stored {
		return v.search(ctx, r.Result)
	}
	if !v.Who.Teacher {
		found = discloseFindings(*r, found)
	}
	return Explanation{Findings: found}, nil
}

// search explains a compile error at once. For any other failure it starts an inquiry.
func (v View) search(ctx context.Context, result store.Result) (Explanation, error) {
	s := v.school
	p, err := s.Bank.Of(ctx, s.entryOf(v.roster, result.Submission))
	if errors.Is(err, bank.ErrUnavailable) {
		return Explanation{}, nil
	} else if err != nil {
		return Explanation{}, err
	}
	// The result may have been cut down to what a pupil sees, so the judgement is read again.
	whole := func(ctx context.Context) (judge.Job, judge.Judgement, error) {
		source, err := s.Store.Source(ctx, result.ID)
		if err != nil {
			return judge.Job{}, judge.Judgement{}, err
		}
		detailed := result
		detailed.Judgement.Tests = nil
		err = s.Store.Detail(ctx, &detailed)
		job := judge.Job{Problem: p.Problem, Source: source, Time: result.TimeOverride, Memory: result.MemoryOverride}
		return job, detailed.Judgement, err
	}
	if result.Judgement.Verdict == judge.CompileFailed {
		job, made, err := whole(ctx)
		if err != nil {
			return Explanation{}, err
		}
		return s.explainLog(ctx, job, made), nil
	}
	s.inquire(inquiry{
		author: result.PersonID,
		find: func(ctx context.Context) ([]judge.Finding, error) {
			job, made, err := whole(ctx)
			if err != nil {
				return nil, err
			}
			return diagnose.Explain(ctx, s.Judge.Local, job, made)
		},
		keep: func(ctx context.Context, found []judge.Finding) error {
			return s.Store.SaveFindings(ctx, result, found)
		},
	})
	return Explanation{Awaited: true}, nil
}

// answerShown gives the right output for an input, if that is the drawn case of one of the viewer's latest submissions.
func (v View) answerShown(ctx context.Context, a *roster.Assignment, p bank.Problem, input string) (string, error) {
	if !v.getsExplanations(a) || strings.TrimSpace(input) == "" {
		return "", nil
	}
	own := HistoryFilter{Size: 5, AssignmentID: a.ID, PersonID: v.Who.ID, Problem: p.Name}
	latest, _, err := v.History(ctx, own)
	if err != nil {
		return "", err
	}
	for _, r := range latest {
		found, _, err := v.school.Store.Findings(ctx, r.Result)
		if err != nil {
			return "", err
		}
		for _, f := range discloseFindings(r, found) {
			if f.Kind == judge.CaseFinding && f.IsDrawn() && f.Input == input {
				return f.Expected, nil
			}
		}
	}
	return "", nil
}

// explainLog explains a compile error. That runs no program, so it need not wait for the judge to be idle.
func (s *School) explainLog(ctx context.Context, job judge.Job, made judge.Judgement) Explanation {
	found, _ := s.Judge.Local.Explain(ctx, job, made)
	return Explanation{Findings: found}
}

// ExplainTry is Explain for a try of the viewer's in an assignment.
func (v View) ExplainTry(ctx context.Context, a *roster.Assignment, t Try) Explanation {
	s := v.school
	switch {
	case !v.getsExplanations(a), t.Verdict == judge.Accepted, t.Verdict == judge.JudgeError:
		return Explanation{}
	case t.Verdict == judge.CompileFailed:
		return s.explainLog(ctx, t.job, judge.Judgement{Verdict: t.Verdict, CompileLog: t.log, Notes: t.Reason})
	case t.findings.Load() != nil:
		return Explanation{Findings: *t.findings.Load()}
	}
	s.inquire(inquiry{
		author: v.Who.ID,
		find: func(ctx context.Context) ([]judge.Finding, error) {
			return v.faultsOfTry(ctx, t)
		},
		keep: func(_ context.Context, found []judge.Finding) error {
			t.findings.Store(&found)
			return nil
		},
	})
	return Explanation{Awaited: true}
}
