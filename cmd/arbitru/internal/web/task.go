package web

import (
	"bufio"
	"io"
	"net/http"

	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge/bundle"
	"arbitru/problems"
)

// taskData is what a problem's page says of what pupils get and hand in.
type taskData struct {
	TakesOutputs bool
	Languages    []offeredLanguage
	school.Terms
	Offered []string
	Best    []school.BestOutput
}

func (r *request) fillTask(data *problemData) (err error) {
	p := data.Problem.Problem
	data.TakesOutputs = p.Task.Type == problems.OutputTask
	data.Languages, data.Offered = usualFirst(r.languages(p)), r.view.Offered(p)
	data.Terms = r.view.Terms(p)
	data.Best, err = r.view.BestOutputs(r.Context(), r.in, p)
	return err
}

// WasRun is false for outputs, which use no time or memory.
func (d submissionData) WasRun() bool { return d.Language != bundle.OutputLanguage }

func offeredFile(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	data, err := r.view.OfferedFile(p.Problem, r.PathValue("file"))
	if err != nil {
		return err
	}
	r.attach(r.PathValue("file"), "")
	_, _ = r.w.Write(data) // only a browser that has gone can fail it
	return nil
}

// An attachment sends its headers with its first bytes, so that an error before those can still be a page.
type attachment struct {
	*request
	name    string
	started bool
}

func (a *attachment) Write(data []byte) (int, error) {
	if !a.started {
		a.attach(a.name, "application/zip")
		a.started = true
	}
	return a.w.Write(data)
}

func (s *Server) inputsFile(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	return s.streamZip(r, p.Name+"-inputs.zip", func(to io.Writer) error {
		return r.view.WriteInputs(r.Context(), p.Problem, to)
	})
}

// streamZip is for tests, which may be larger than memory.
func (s *Server) streamZip(r *request, name string, write func(io.Writer) error) error {
	if !s.takeTurn(r) {
		return errOneAtATime
	}
	file := &attachment{request: r, name: name}
	buffered := bufio.NewWriterSize(file, 1<<20)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err != nil && file.started {
		if r.Context().Err() == nil {
			s.school.Logf("warning: %s could not be sent: %v", name, err)
		}
		// Only a broken connection tells the browser that the file is not whole.
		panic(http.ErrAbortHandler)
	}
	return err
}

func apiProblem(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	reply := struct {
		Name      string            `json:"name"`
		Title     string            `json:"title"`
		Type      problems.TaskType `json:"type"`
		Languages []string          `json:"languages"`
		Start     map[string]string `json:"start"`
		Offered   []string          `json:"offered"`
		Forbid    []string          `json:"forbid"`
	}{
		Name: p.Name, Title: p.Title, Type: p.Task.Type, Languages: []string{}, Start: map[string]string{},
		Offered: append([]string{}, r.view.Offered(p.Problem)...), Forbid: append([]string{}, p.Task.Rules.Forbid...),
	}
	for _, l := range r.languages(p.Problem) {
		reply.Languages = append(reply.Languages, l.ID)
		if l.Start != "" {
			reply.Start[l.ID] = l.Start
		}
	}
	return r.replyJSON(http.StatusOK, reply)
}
