package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/message"
	"arbitru/problems/units"
)

type severalData struct {
	FileName string
	Found    int
	Missing  []importer.Outcome
	// IsRunning is set while problems are being imported, and Status then says how far the one in hand has got.
	IsRunning bool
	Status    message.Text
	// Failure is why the latest import could not even start.
	Failure error
	Taken   []takenRow
	// Offered are the problems that have not been saved, and Broken those of which nothing can be made.
	Offered []offeredRow
	Broken  []importer.Preview
}

type takenRow struct {
	taken
	Findings bank.Findings
	// IsGone is set if the draft has been removed since.
	IsGone bool
}

// JurysBest is the best score of a jury's source. One must have been run.
func (row takenRow) JurysBest() units.Points { return *row.Report.BestScore }

// AllTicked reports whether every problem on offer is.
func (d severalData) AllTicked() bool {
	return !slices.ContainsFunc(d.Offered, func(row offeredRow) bool { return !row.IsTicked })
}

// IsLive reports whether the table of what was imported will still change.
func (d severalData) IsLive() bool {
	return d.IsRunning || slices.ContainsFunc(d.Taken, func(row takenRow) bool { return row.Findings.Awaited })
}

// Ended counts the ticked problems that have had their turn.
func (d severalData) Ended() (count int) {
	for _, row := range d.Taken {
		if row.Version != 0 || row.Err != nil {
			count++
		}
	}
	return count
}

type offeredRow struct {
	importer.Preview
	Place    int
	Choice   bank.Choice
	IsTicked bool
	// AsksLimits is set if the archive does not state them.
	AsksLimits bool
	// Note says why the name is not the archive's. Fault is what is wrong with what was typed.
	Note  message.Text
	Fault error
}

// severalPage lists an archive's problems and what became of them. It is the same page however it is reached,
// so Back and a reload show what is true now, and a form that is sent again asks only for what is not saved yet.
func (s *Server) severalPage(r *request, u *problemUpload) (err error) {
	var data severalData
	show := func(r *request) error { return r.render("bank several", data) }
	switch job := u.several.Load().taking.Load(); {
	case r.Method != http.MethodPost:
		if data, err = s.describeSeveral(r.Context(), u); err != nil {
			return err
		}
		return show(r)
	case r.action() == "take":
		data, err = s.takeTicked(r, u)
	case r.action() == "stop" && job != nil:
		job.Stop()
	}
	return r.conclude(err, u.Address()+"?sent="+url.QueryEscape(r.PostForm.Get("once")), show)
}

// takeTicked starts the import that a form asks for. If it refuses, it gives the page with what was typed.
func (s *Server) takeTicked(r *request, u *problemUpload) (severalData, error) {
	s.startingTaking.Lock()
	defer s.startingTaking.Unlock()
	data, err := s.describeSeveral(r.Context(), u)
	if err != nil || data.IsRunning {
		return data, err
	}
	chosen, err := s.readChoices(r, data.Offered)
	if err == nil && len(chosen) > 0 {
		err = s.startTaking(r.view.Who.ID, u, chosen)
	} else if err == nil && !ticksAny(r) {
		err = i18n.Refuse(i18n.Invalid, "bank.none_ticked")
	}
	return data, err
}

func ticksAny(r *request) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(r.PostForm)), func(field string) bool {
		return strings.HasPrefix(field, "take-")
	})
}

// readChoices puts what was posted into the rows, with any fault at its own row.
func (s *Server) readChoices(r *request, rows []offeredRow) (chosen map[int]bank.Choice, refusal error) {
	chosen = map[int]bank.Choice{}
	isUsed := map[string]bool{}
	for i := range rows {
		row := &rows[i]
		field := func(name string) string { return strings.TrimSpace(r.PostForm.Get(fmt.Sprint(name, "-", row.Place))) }
		row.Choice = bank.Choice{
			Member: row.Member, Name: cmp.Or(field("name"), row.Choice.Name), Time: field("time"), Memory: field("memory"),
		}
		if row.IsTicked = field("take") != ""; !row.IsTicked {
			continue
		}
		row.Fault = s.school.Bank.CheckChoice(r.Context(), row.Choice)
		switch {
		case row.Fault != nil && !isRefusal(row.Fault):
			return nil, row.Fault
		case isUsed[row.Choice.Name]:
			row.Fault = i18n.Refuse(i18n.Invalid, "bank.name_twice", "name", row.Choice.Name)
		}
		if row.Fault != nil {
			refusal = i18n.Refuse(i18n.Invalid, "bank.mend_rows")
		}
		chosen[row.Place], isUsed[row.Choice.Name] = row.Choice, true
	}
	return chosen, refusal
}

func (s *Server) describeSeveral(ctx context.Context, u *problemUpload) (data severalData, err error) {
	list := u.several.Load()
	data = severalData{FileName: u.FileName(), Found: len(list.Problems), Missing: list.Missing}
	// The job is asked first. If it has ended, the rows that are read next are final.
	if job := list.taking.Load(); job != nil {
		state := job.State()
		data.IsRunning, data.Status = !state.Done, state.Progress
		if !errors.Is(state.Err, context.Canceled) {
			data.Failure = state.Err
		}
	}
	soFar := list.soFar()
	for place, preview := range list.Problems {
		t, wasTicked := soFar[place]
		if wasTicked {
			row, err := s.describeTaken(ctx, t)
			if err != nil {
				return data, err
			}
			data.Taken = append(data.Taken, row)
			if t.Version != 0 && !row.IsGone {
				continue
			}
		}
		asksLimits := errors.Is(preview.Err, importer.ErrNoLimits) || errors.Is(t.Err, bank.ErrNoLimits)
		if preview.Err != nil && !asksLimits {
			data.Broken = append(data.Broken, preview)
			continue
		}
		data.Offered = append(data.Offered, offeredRow{
			Preview: preview, Place: place, Choice: t.Choice, AsksLimits: asksLimits,
			IsTicked: len(soFar) == 0 && !asksLimits || wasTicked && t.Version == 0 && t.Err == nil,
		})
	}
	if data.IsRunning {
		return data, nil
	}
	return data, s.suggestNames(ctx, data.Offered)
}

func (s *Server) describeTaken(ctx context.Context, t taken) (takenRow, error) {
	if t.Version == 0 {
		return takenRow{taken: t}, nil
	}
	version, err := s.school.Store.BankVersionByID(ctx, t.Version)
	if errors.Is(err, store.ErrNotFound) {
		return takenRow{taken: t, IsGone: true}, nil
	}
	return takenRow{taken: t, Findings: bank.FindingsOf(version)}, err
}

// suggestNames gives each row a free name. One that the bank has is unticked, as it may be this very problem.
func (s *Server) suggestNames(ctx context.Context, rows []offeredRow) error {
	banked, err := s.school.Bank.List(ctx)
	inBank, inList := map[string]bool{}, map[string]bool{}
	for _, l := range banked {
		inBank[l.Name] = true
	}
	for i := range rows {
		row := &rows[i]
		wanted := cmp.Or(row.Choice.Name, row.Name)
		if inBank[wanted] {
			row.Note, row.IsTicked = i18n.Text("page.several.name_in_bank", "name", wanted), false
		} else if inList[wanted] {
			row.Note = i18n.Text("page.several.name_in_list", "name", wanted)
		}
		row.Choice.Name = wanted
		for n := 2; inBank[row.Choice.Name] || inList[row.Choice.Name]; n++ {
			row.Choice.Name = fmt.Sprintf("%.55s-%d", wanted, n)
		}
		inList[row.Choice.Name] = true
	}
	return err
}
