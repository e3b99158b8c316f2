package web

import (
	"path"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/report"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/judge/message"
)

// rankingRoutes are for what comes after an assignment: appeals, the ranking, and how its marks count.
func (s *Server) rankingRoutes() []route {
	return []route{
		{"GET /teacher/assignments/{assignment}/ranking", teacher, in(s.rankingPage)},
		{"GET /teacher/assignments/{assignment}/ranking/{file}", teacher, in(s.rankingFile)},
		{"POST /teacher/assignments/{assignment}/pupils/{id}/appeal", teacher, in(s.decideAppeal)},
		{"POST /teacher/assignments/{assignment}/mean", teacher, in(s.countInMean)},
		{"POST /teacher/classes/{id}/rounding", teacher, ofClass(s.roundMarks)},
	}
}

// rankingOf ranks everyone on the scoreboard, or the class that the query names.
func (s *Server) rankingOf(r *request) (marks.Ranking, error) {
	class := r.view.Roster().Class(number(r.Form.Get("class")))
	if r.Form.Get("class") != "" && (class == nil || !r.in.GivenTo(class)) {
		return marks.Ranking{}, school.ErrNotFound
	}
	return s.school.Ranking(r.Context(), r.view.Roster(), r.in, class)
}

func (s *Server) rankingPage(r *request) error {
	ranking, err := s.rankingOf(r)
	if err != nil {
		return err
	}
	return r.render("ranking", struct {
		marks.Ranking
		Caveats []message.Text
	}{ranking, report.RankingCaveats(ranking)})
}

func (s *Server) rankingFile(r *request) error {
	file := r.PathValue("file")
	if file != "ranking.csv" && file != "ranking.xlsx" {
		return school.ErrNotFound
	}
	ranking, err := s.rankingOf(r)
	if err != nil {
		return err
	}
	name := assignmentsFile(r)
	if ranking.Class != nil {
		name = ranking.Class.Name + " " + report.Title(r.language, r.in)
	}
	name = i18n.In(r.language).Say("page.ranking.title") + " " + name + path.Ext(file)
	return r.download(name, report.RankingWriter(file, r.language, ranking))
}
