package bank

import (
	"context"
	"errors"
	"slices"

	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge"
	"arbitru/judge/message"
)

// mostProblems is how many one archive may hold.
const mostProblems = 200

// ReadOrList is Read, unless the archive holds several problems. It then lists them, and runs nothing.
func (u Upload) ReadOrList(
	ctx context.Context, local *judge.Local, scratch string, tell func(message.Text),
) (*importer.Temporary, *importer.List, error) {
	o, err := u.options()
	if err != nil {
		return nil, nil, err
	}
	o = importer.WithJudge(o, local, tell)
	work, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	all, err := importer.OpenAll(work, u.Archive, o)
	if err != nil {
		read, err := u.Read(ctx, local, scratch, tell) // it says what is wrong in the words for one problem
		return read, nil, err
	}
	defer all.Close()
	var refusal error
	// Loose tests in several folders may all be one problem's. Only reading them as one can tell.
	if len(all.Members) < 2 || !all.HasPackages() {
		var read *importer.Temporary
		read, refusal = u.Read(ctx, local, scratch, tell)
		_, isArchivesFault := errors.AsType[i18n.Error](refusal)
		if !isArchivesFault || errors.Is(refusal, ErrNoLimits) || len(all.Members)+len(all.Missing) < 2 {
			return read, nil, refusal
		}
	}
	if len(all.Members) > mostProblems {
		return nil, nil, i18n.Refuse(i18n.TooLarge, "bank.many_problems", "most", mostProblems)
	}
	list, err := all.List(work, scratch, o)
	if err != nil {
		return nil, nil, asRefusal(ctx, work, err)
	}
	isReadable := func(p importer.Preview) bool { return p.Err == nil }
	if len(list.Problems) < 2 && !slices.ContainsFunc(list.Problems, isReadable) {
		return nil, nil, refusal
	}
	return nil, list, nil
}

// A Choice is one problem of an archive's list, as its teacher wants it.
type Choice struct {
	// Member is as in the list.
	Member string
	// These are as typed. The limits may be empty.
	Name, Time, Memory string
}

// CheckChoice refuses a name that a new problem cannot have, and limits that cannot be read.
func (b *Bank) CheckChoice(ctx context.Context, c Choice) error {
	if err := b.checkName(ctx, b.Store.Queries, c.Name, false); err != nil {
		return err
	}
	_, err := Upload{Time: c.Time, Memory: c.Memory}.options()
	return err
}

// Several is an open archive of several problems, which become one teacher's drafts.
type Several struct {
	bank    *Bank
	all     *importer.Collection
	owner   int64
	scratch string
	tell    func(message.Text)
}

// OpenSeveral opens an archive that ReadOrList has listed, until ctx ends or it is closed. It works under scratch.
func (b *Bank) OpenSeveral(
	ctx context.Context, archive string, owner int64, scratch string, tell func(message.Text),
) (*Several, error) {
	o, _ := Upload{}.options() // no field can be wrong
	all, err := importer.OpenAll(judge.InBackground(ctx), archive, importer.WithJudge(o, b.jobs.judge.Local, tell))
	if err != nil {
		return nil, asRefusal(ctx, ctx, err)
	}
	return &Several{b, all, owner, scratch, tell}, nil
}

// Close frees the archive.
func (s *Several) Close() { s.all.Close() }

// Save imports one problem as Read does, and stores it as a new draft.
func (s *Several) Save(ctx context.Context, c Choice) (Problem, importer.Report, error) {
	at := slices.IndexFunc(s.all.Members, func(m importer.Member) bool { return m.Name == c.Member })
	if at < 0 {
		return Problem{}, importer.Report{}, i18n.Refuse(i18n.Conflict, "bank.not_found_again")
	}
	// The name may have been taken while the problems before it were read.
	if err := s.bank.CheckChoice(ctx, c); err != nil {
		return Problem{}, importer.Report{}, err
	}
	o, _ := Upload{Time: c.Time, Memory: c.Memory}.options() // they have just been checked
	work, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	read, err := s.all.OpenTemporary(work, s.all.Members[at], s.scratch, importer.WithJudge(o, s.bank.jobs.judge.Local, s.tell))
	if err != nil {
		return Problem{}, importer.Report{}, asRefusal(ctx, work, err)
	}
	defer read.Close()
	// Once it has been read, it is saved even if the teacher stops the others, so that what is shown is what is stored.
	saved, err := s.bank.SaveUpload(context.WithoutCancel(ctx), Draft{Name: c.Name, Owner: s.owner}, read)
	return saved, read.Report, err
}
