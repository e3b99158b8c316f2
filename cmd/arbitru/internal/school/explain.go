package school

import (
	"context"
	"errors"

	"arbitru/cmd/arbitru/internal/background"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/school/roster"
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
	asker int64
	find  func(context.Context) ([]judge.Finding, error)
	keep  func(context.Context, []judge.Finding) error
}

// inquire starts a search unless this person already has one running. A page that is still waiting will ask again.
func (s *School) inquire(i inquiry) {
	if _, busy := s.inquiring.LoadOrStore(i.asker, true); busy {
		return
	}
	background.Start(s.explaining, func(ctx context.Context, _ func(struct{})) (struct{}, error) {
		defer s.inquiring.Delete(i.asker)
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

// Explain finds the faults in the source of a report that the viewer was given. It goes by the verdict that they see.
// So where only the examples are shown, it reveals nothing about the other tests.
func (v View) Explain(ctx context.Context, r *Report, data []byte) (Explanation, error) {
	s, verdict := v.school, r.Judgement.Verdict
	source := judge.Source{Name: r.FileName, Language: r.Language, Data: data}
	made := r.Judgement
	r.Judgement.CompileLog = s.Judge.Local.NamedLog(source, made.CompileLog)
	if !v.getsExplanations(r.Assignment) || !verdict.Scored() || verdict == judge.Accepted || verdict == judge.OK {
		return Explanation{}, nil
	}
	p, err := s.Bank.Of(ctx, s.entryOf(v.roster, r.Submission))
	if errors.Is(err, bank.ErrUnavailable) {
		return Explanation{}, nil
	} else if err != nil {
		return Explanation{}, err
	}
	job := judge.Job{Problem: p.Problem, Source: source, Time: r.TimeOverride, Memory: r.MemoryOverride}
	if verdict == judge.CompileFailed {
		return s.explainLog(ctx, job, made), nil
	}
	found, stored, err := s.Store.Findings(ctx, r.Result)
	if !stored && err == nil {
		whole := r.Result
		s.inquire(inquiry{
			asker: v.Who.ID,
			find: func(ctx context.Context) ([]judge.Finding, error) {
				whole.Judgement.Tests = nil
				if err := s.Store.Detail(ctx, &whole); err != nil {
					return nil, err
				}
				return s.Judge.Local.Explain(ctx, job, whole.Judgement)
			},
			keep: func(ctx context.Context, found []judge.Finding) error {
				return s.Store.SaveFindings(ctx, whole, found)
			},
		})
	}
	if !v.Who.Teacher {
		found = discloseFindings(*r, found)
	}
	return Explanation{found, !stored}, err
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
		asker: v.Who.ID,
		find: func(ctx context.Context) ([]judge.Finding, error) {
			return s.Judge.Local.ExplainRun(ctx, t.job, sectionOf(t.input))
		},
		keep: func(_ context.Context, found []judge.Finding) error {
			t.findings.Store(&found)
			return nil
		},
	})
	return Explanation{Awaited: true}
}
