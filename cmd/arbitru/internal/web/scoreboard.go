package web

import (
	"errors"
	"html/template"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/school/marks"
	"arbitru/cmd/arbitru/internal/store"
)

// A scoreboard's rows are rendered once for each change, however many look at them.
type scoreboards struct{ latest sync.Map }

type scoreboardKey struct {
	assignment int64
	language   string
	teacher    bool
}

type renderedStandings struct {
	of   *marks.Standings
	rows func() ([]string, error)
}

func (b *scoreboards) rows(key scoreboardKey, standings *marks.Standings) ([]string, error) {
	if kept, found := b.latest.Load(key); found && kept.(renderedStandings).of == standings {
		return kept.(renderedStandings).rows()
	}
	fresh := renderedStandings{standings, sync.OnceValues(func() (rows []string, err error) {
		for _, standing := range standings.Rows {
			var html strings.Builder
			err = errors.Join(err, templates()[key.language].ExecuteTemplate(&html, "standings row", struct {
				marks.Standing
				Linked bool
			}{standing, key.teacher}))
			rows = append(rows, html.String())
		}
		return rows, err
	})}
	b.latest.Store(key, fresh)
	return fresh.rows()
}

func (s *Server) scoreboardPage(r *request) error {
	standings, err := r.view.Standings(r.Context(), r.in)
	if err != nil {
		return err
	}
	rows, err := s.scoreboards.rows(scoreboardKey{r.in.ID, r.language, r.view.Who.Teacher}, standings)
	if err != nil {
		return err
	}
	var html strings.Builder
	for i, row := range rows {
		if standings.Rows[i].ID == r.view.Who.ID {
			html.WriteString(`<tr class="own" aria-current="true">` + row + "</tr>\n")
		} else {
			html.WriteString("<tr>" + row + "</tr>\n")
		}
	}
	return r.render("scoreboard", struct {
		Problems []store.AssignmentProblem
		Rows     template.HTML
	}{standings.Problems, template.HTML(html.String())})
}
