package web

import (
	"fmt"
	"html/template"
	"slices"
	"time"

	"arbitru/cmd/arbitru/internal/highlight"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge/bundle"
)

// A listing is a source with the teacher's comments at their lines.
type listing struct {
	Submission int64
	Lines      []listedLine
	Comments   []shownComment
	// Files has the name of each, if there are several.
	Files []template.HTML
	// Editable is set if the viewer may comment, by a form that goes to Action.
	Editable bool
	Action   string
}

type listedLine struct {
	HTML     template.HTML
	Comments []shownComment
}

type shownComment struct {
	store.LineComment
	// HTML is the comment with any names covered.
	HTML template.HTML
}

// listingOf puts a report's comments among its lines, which come from highlight.Source.
func (r *request) listingOf(sent school.Report, lines []template.HTML, cover mask) (listing, error) {
	l := listing{
		Submission: sent.ID, Action: fmt.Sprintf("/teacher/submissions/%d/comments", sent.ID),
		Editable: r.view.MayAnnotate(sent) && sent.Language != bundle.OutputLanguage,
	}
	for _, line := range lines {
		l.Lines = append(l.Lines, listedLine{HTML: cover.html(line)})
	}
	for _, name := range highlight.Files(lines) {
		l.Files = append(l.Files, cover.text(name))
	}
	comments, err := r.view.LineComments(r.Context(), sent)
	for _, comment := range comments {
		if at, found := highlight.Find(lines, comment.File, int(comment.Line)); found {
			shown := shownComment{comment, cover.text(comment.Comment)}
			l.Comments, l.Lines[at].Comments = append(l.Comments, shown), append(l.Lines[at].Comments, shown)
		}
	}
	return l, err
}

// Listing gives the source of a submission's page. Once a pupil has opened that page, its comments are read.
func (p page) Listing(sent school.Report, lines []template.HTML) (listing, error) {
	r := p.request
	if r.wantedPart() == "" {
		// A full disk must not keep the page from its reader, and the comments then only stay unread.
		_ = r.view.MarkCommentsRead(r.Context(), sent)
	}
	return r.listingOf(sent, lines, nil)
}

// RefusedComment reports whether the change to a comment was refused.
func (p page) RefusedComment(id int64) bool {
	return p.Fault != nil && number(p.Form.Get("remark")) == id
}

// RefusedNewComment reports whether the words that were refused belong in a listing's form for a new comment.
// They do if they were for one that has been deleted meanwhile.
func (p page) RefusedNewComment(l listing) bool {
	isRefused := func(c shownComment) bool { return p.RefusedComment(c.ID) }
	return p.Fault != nil && number(p.Form.Get("submission")) == l.Submission && !slices.ContainsFunc(l.Comments, isRefused)
}

// changeLineComment adds, changes or removes a comment, as the posted form says.
func (r *request) changeLineComment(submission int64) error {
	form := r.PostForm
	id, text := number(form.Get("remark")), form.Get("text")
	switch {
	case r.action() == "delete":
		return r.view.DeleteLineComment(r.Context(), submission, id)
	case id != 0:
		return r.view.ChangeLineComment(r.Context(), submission, id, text)
	default:
		file, line := int(number(form.Get("file"))), int(number(form.Get("line")))
		return r.view.AddLineComment(r.Context(), submission, file, line, text)
	}
}

func (s *Server) commentOnSubmission(r *request) error {
	next := fmt.Sprintf("/submissions/%d?saved=1#listing", r.id())
	return r.conclude(r.changeLineComment(r.id()), next, s.submissionPage)
}

// A commentedWork is a pupil's submission with what the teacher said of it.
type commentedWork struct {
	school.Commented
	Title string
	Lines []store.LineComment
}

// Address differs from that of the submission's page, so that it loads the comments even if that page is open.
func (w commentedWork) Address() string {
	address := fmt.Sprintf("/submissions/%d?commented=%d", w.ID, w.WrittenAt.UnixMilli())
	if w.Comment == "" && len(w.Lines) > 0 {
		address += fmt.Sprint("#remark-", w.Lines[0].ID)
	}
	return address
}

// commented lists the latest few of the pupil's commented submissions that pass a test.
func (r *request) commented(passes func(school.Commented) bool) (works []commentedWork, err error) {
	const most = 5
	all, err := r.view.Commented(r.Context())
	if err != nil {
		return nil, err
	}
	all = roster.Where(all, passes)
	for _, c := range all[:min(len(all), most)] {
		lines, err := r.view.LineComments(r.Context(), school.Report{Result: store.Result{Submission: c.Submission}})
		if err != nil {
			return nil, err
		}
		works = append(works, commentedWork{c, r.problemTitle(c.Assignment, c.Problem), lines})
	}
	return works, nil
}

// RecentComments are for the home page.
func (p page) RecentComments() ([]commentedWork, error) {
	const recent = 14 * 24 * time.Hour
	return p.request.commented(func(c school.Commented) bool { return c.Unread || p.Now.Sub(c.WrittenAt.Time) < recent })
}

// CommentsOn are for a problem's page.
func (p page) CommentsOn(problem string) ([]commentedWork, error) {
	return p.request.commented(func(c school.Commented) bool { return c.AssignmentID == p.In.ID && c.Problem == problem })
}
