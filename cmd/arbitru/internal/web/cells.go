package web

import (
	"html/template"
	"strings"
	"sync"
	"sync/atomic"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

// An effortCell is all that one cell of the live table shows, so equal ones have the same HTML.
type effortCell struct {
	language string
	State    school.EffortState
	Current  bool
	// The rest is set only if something was sent. Points are given only for a partly right source, and Best only if an
	// earlier one earned more.
	Address               string
	Verdict               judge.Verdict
	Score, MaxScore, Best string
	Attempts              int
}

// effortCells keeps the cells that were rendered. The table is most of the live page's cost, and a verdict changes only
// one of its cells.
type effortCells struct {
	html  sync.Map
	count atomic.Int64
}

func (c *effortCells) render(cell effortCell) (template.HTML, error) {
	const most = 20_000
	if html, found := c.html.Load(cell); found {
		return html.(template.HTML), nil
	}
	var html strings.Builder
	if err := templates()[cell.language].ExecuteTemplate(&html, "effort", cell); err != nil {
		return "", err
	}
	if c.count.Add(1)%most == 0 {
		c.html.Clear()
	}
	c.html.Store(cell, template.HTML(html.String()))
	return template.HTML(html.String()), nil
}

// CellsOf gives a pupil's cells of the live table.
func (p page) CellsOf(seat *school.Seat) (template.HTML, error) {
	figure := func(points units.Points) string { return i18n.In(p.Lang).Format(message.Of("", points)) }
	var row strings.Builder
	for _, e := range seat.Efforts {
		cell := effortCell{language: p.Lang, State: e.State, Current: e == seat.Current, Attempts: e.Attempts}
		if e.Shown != nil {
			cell.Address, cell.Verdict = p.request.room.SourceAddress(e.Shown.ID), e.Shown.Judgement.Verdict
		}
		if e.State == school.PartlyRight {
			cell.Score, cell.MaxScore = figure(e.Shown.Judgement.Score), figure(e.Shown.Judgement.MaxScore)
		}
		if e.WasBetter() {
			cell.Best = figure(e.Best)
		}
		html, err := p.request.server.cells.render(cell)
		if err != nil {
			return "", err
		}
		row.WriteString(string(html))
	}
	return template.HTML(row.String()), nil
}
