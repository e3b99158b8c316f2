package web

import "io"

// testsFile gives a teacher the tests on which an assignment judges a problem, which may be secret to this school.
func (s *Server) testsFile(r *request) error {
	p, err := r.view.Problem(r.Context(), r.in, r.PathValue("name"))
	if err != nil {
		return err
	}
	return s.streamZip(r, p.Name+"-tests.zip", func(to io.Writer) error {
		return r.view.WriteTests(r.Context(), p.Problem, to)
	})
}
