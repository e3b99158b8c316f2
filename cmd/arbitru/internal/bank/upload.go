package bank

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
	"arbitru/judge/message"
	"arbitru/problems"
	"arbitru/problems/protocol"
	"arbitru/problems/units"
)

// Upload is an archive that came from a browser, with what its teacher says of it.
type Upload struct {
	// Archive is a path on this disk, and so is CheckerFile unless it is empty. The server chooses both.
	Archive, CheckerFile string
	// The rest is as typed, and may be empty. Checker is a file in the archive, or "none".
	Name, Time, Memory, IO, Checker, Protocol, Groups, SkipLines string
}

// ErrNoLimits is the answer for an archive that does not state its limits, until the teacher does.
var ErrNoLimits = i18n.Refuse(i18n.Invalid, "bank.no_limits")

func (u Upload) options() (o importer.Options, err error) {
	o = importer.Options{
		IO: u.IO, Checker: u.Checker, CheckerInside: u.Checker != "", Protocol: u.Protocol, Groups: u.Groups,
		Limits: archive.DefaultLimits(), Prove: true, OverOwnLimits: true,
	}
	if u.Checker == "" && u.CheckerFile != "" {
		o.Checker = u.CheckerFile
		o.CheckerName = filepath.Base(u.CheckerFile)
	}
	o.Limits.Entries = MostFiles
	o.Limits.TotalSize = LargestSize
	if o.Time, err = units.ParseTime(u.Time); err != nil && u.Time != "" {
		return o, errTime
	}
	if o.Memory, err = units.ParseBytes(u.Memory); err != nil && u.Memory != "" {
		return o, errMemory
	}
	skipped, err := strconv.ParseUint(cmp.Or(u.SkipLines, "0"), 10, 16)
	o.SkipAnswerLines = int(skipped)
	if err != nil || u.Protocol != "" && !slices.Contains(protocol.Names(), u.Protocol) {
		return o, i18n.Refuse(i18n.Invalid, "refusal.bad_choice")
	}
	return o, nil
}

// Read imports an upload into a folder under scratch, which the caller closes. It does all that the command does.
func (u Upload) Read(
	ctx context.Context, local *judge.Local, scratch string, tell func(message.Text),
) (*importer.Temporary, error) {
	o, err := u.options()
	if err != nil {
		return nil, err
	}
	work, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	read, err := importer.OpenTemporary(work, u.Archive, scratch, importer.WithJudge(o, local, tell))
	return read, asRefusal(ctx, work, err)
}

// asRefusal words the failure of some work that had its own deadline, unless the fault is the server's.
func asRefusal(ctx, work context.Context, err error) error {
	if _, ours := errors.AsType[*importer.WriteError](err); err == nil || ours || ctx.Err() != nil {
		return err
	}
	if work.Err() != nil {
		return i18n.Refuse(i18n.Invalid, "bank.bad_upload",
			"why", i18n.Text("bank.check_too_long", "minutes", int(longestCheck.Minutes())))
	} else if errors.Is(err, importer.ErrNoLimits) {
		return ErrNoLimits
	}
	reason := i18n.Invalid
	if errors.Is(err, archive.ErrLimit) {
		reason = i18n.TooLarge
	}
	return i18n.Refuse(reason, "bank.bad_upload", "why", err)
}

// SaveUpload stores what Read gave as a draft, under the draft's name.
func (b *Bank) SaveUpload(ctx context.Context, d Draft, read *importer.Temporary) (Problem, error) {
	if !problems.IsName(d.Name) {
		return Problem{}, i18n.Refuse(i18n.Invalid, "refusal.bad_problem_name")
	}
	p, err := read.Named(d.Name)
	if err != nil {
		return Problem{}, err
	}
	report, err := json.Marshal(read.Report)
	if err != nil {
		return Problem{}, err
	}
	d.imported = string(report)
	return b.saveDraft(ctx, d, p)
}

// ReportOf is the account of the upload that made a version, or nil.
func ReportOf(version store.BankVersion) *importer.Report {
	var report importer.Report
	if json.Unmarshal([]byte(version.Imported), &report) != nil {
		return nil // it is empty for any other version
	}
	for i, fact := range report.Understood {
		report.Understood[i].Text = quotedIfProse(fact.Text)
	}
	quoteProse(report.Lost)
	return &report
}
