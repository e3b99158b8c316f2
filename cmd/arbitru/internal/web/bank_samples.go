package web

import (
	"context"
	"strconv"

	"arbitru/cmd/arbitru/internal/bank"
)

type samplesData struct {
	bank.Samples
	// Fault is what keeps inputs from being drawn.
	Fault error
	// Awaited is set if the answers were not asked for yet.
	Awaited bool
}

func (s *Server) newSamples(r *request) error { return s.samples(r, s.school.Bank.New("sample")) }

func (s *Server) editedSamples(r *request, b banked) error {
	edit, err := s.school.Bank.Edit(r.Context(), b.Problem)
	if err != nil {
		return err
	}
	return s.samples(r, edit)
}

// samples gives the editor's live part. The script asks first for the inputs alone, as those come at once.
func (s *Server) samples(r *request, edit *bank.Edit) error {
	if !s.rates.samples.Allow(strconv.FormatInt(r.view.Who.ID, 10)) {
		return errTooFast
	}
	ctx, end := s.takeSamplesTurn(r)
	defer end()
	form := postedForm(r, edit.Form())
	data := samplesData{Awaited: r.action() == "inputs"}
	data.Samples, data.Fault = edit.DrawSamples(ctx, form)
	err := data.Fault
	if err == nil && !data.Awaited {
		err = data.Answer(ctx, s.school.Judge.Local)
	}
	if ctx.Err() != nil {
		return errTooFast
	} else if err != nil && !isRefusal(err) {
		return err
	}
	return r.render("bank samples", data)
}

type samplesTurn struct {
	stop  context.CancelFunc
	ended chan struct{}
}

// takeSamplesTurn stops the teacher's earlier request for samples, and waits for it to end.
func (s *Server) takeSamplesTurn(r *request) (ctx context.Context, end func()) {
	ctx, stop := context.WithCancel(r.Context())
	own := &samplesTurn{stop, make(chan struct{})}
	if earlier, found := s.sampling.Swap(r.view.Who.ID, own); found {
		earlier.(*samplesTurn).stop()
		<-earlier.(*samplesTurn).ended
	}
	return ctx, func() {
		stop()
		close(own.ended)
		s.sampling.CompareAndDelete(r.view.Who.ID, own)
	}
}
