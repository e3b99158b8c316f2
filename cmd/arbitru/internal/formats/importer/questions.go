package importer

import (
	"os"
	"path/filepath"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/formats/numbered"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems"
)

// keepQuestions writes into the problem's folder what the import could not know, and returns what is open there.
func (p *conversion) keepQuestions(problem *problems.Problem) (questions.List, error) {
	if p.verbatim {
		asked, err := questions.Read(problem.FS)
		return asked.Open(), err
	}
	p.doubtTotal(problem)
	p.askWhatNothingSettles()
	if len(p.Questions) == 0 {
		return nil, nil
	}
	content, err := p.Questions.File(problem)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(problem.Dir, questions.FileName), content, 0o666); err != nil {
		return nil, &WriteError{err}
	}
	return p.Questions, nil
}

// doubtTotal only warns where a format states the points, since there they are what the authors meant.
func (p *conversion) doubtTotal(problem *problems.Problem) {
	if problem.MaxScore.Equal(incoming.Hundred) {
		return
	}
	why := i18n.Text("import.total", "total", problem.MaxScore)
	if p.joined == nil {
		p.Advise(why)
	} else {
		p.Ask(questions.Points, why)
	}
}

// askWhatNothingSettles is for an olympiad's problem, whose rules are in its statement alone. A statement can give
// them in any words, and a jury's full marks test none of them, so only a file or a flag counts as an answer.
// Tests that come with no statement and no source promise nothing, like tests pasted in a form.
func (p *conversion) askWhatNothingSettles() {
	j := p.joined
	if j == nil || !j.HasStatement && len(j.Sources) == 0 {
		return
	}
	if j.SeveralAnswers != "" && p.Options.Checker == "" {
		p.Ask(questions.Answers, i18n.Text("import.several_answers", "words", j.SeveralAnswers))
	}
	if j.AllowedError != "" && p.Options.Checker == "" {
		p.Ask(questions.Answers, i18n.Text("import.allowed_error", "words", j.AllowedError))
	}
	if p.Check.Program == "" && p.Options.Checker != incoming.NoChecker {
		p.Questions = p.Questions.With(questions.Answers, "").With(questions.Partial, "")
	}
	if p.PointsFrom == numbered.Equally && p.Options.Groups == "" {
		p.Questions = p.Questions.With(questions.Points, "")
	}
	isNamed := p.Options.IO != "" || j.IOName != "" && j.IOName == p.IOName
	if !p.proved && !isNamed {
		p.Questions = p.Questions.With(questions.Files, "")
	}
}
