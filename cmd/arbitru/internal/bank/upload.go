package bank

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/importer"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/judge"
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
		IO: u.IO, Checker: cmp.Or(u.Checker, u.CheckerFile), CheckerInside: u.Checker != "", Protocol: u.Protocol,
		Groups: u.Groups, Limits: archive.DefaultLimits(), Prove: true,
	}
	o.Limits.Entries, o.Limits.TotalSize = MostFiles, LargestSize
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
	ctx context.Context, local *judge.Local, scratch string, tell func(format string, args ...any),
) (*importer.Temporary, error) {
	o, err := u.options()
	if err != nil {
		return nil, err
	}
	work, stop := context.WithTimeout(judge.InBackground(ctx), longestCheck)
	defer stop()
	read, err := importer.OpenTemporary(work, u.Archive, scratch, importer.WithJudge(o, local, tell))
	if err == nil {
		u.amend(read, o)
		return read, nil
	}
	if _, ours := errors.AsType[*importer.WriteError](err); ours || ctx.Err() != nil {
		return nil, err
	}
	if work.Err() != nil {
		return nil, i18n.Refuse(i18n.Invalid, "bank.bad_upload",
			"why", i18n.Text("bank.check_too_long", "minutes", int(longestCheck.Minutes())))
	} else if errors.Is(err, importer.ErrNoLimits) {
		return nil, ErrNoLimits
	}
	reason := i18n.Invalid
	if errors.Is(err, archive.ErrLimit) {
		reason = i18n.TooLarge
	}
	return nil, i18n.Refuse(reason, "bank.bad_upload",
		"why", u.unplaced(err.Error()))
}

// amend makes the account tell of what will be saved: the typed limits win over a problem.toml in the archive too.
func (u Upload) amend(read *importer.Temporary, o importer.Options) {
	own := read.Problem.Limits
	time, memory := cmp.Or(o.Time, own.Time), cmp.Or(o.Memory, own.Memory)
	for i, fact := range read.Report.Understood {
		if fact.Subject == "limits" && (time != own.Time || memory != own.Memory) {
			fact.Text = fmt.Sprint(units.Seconds(time), ", ", memory)
		}
		read.Report.Understood[i].Text = u.unplaced(fact.Text)
	}
}

// unplaced names the uploaded files as their teacher knows them.
func (u Upload) unplaced(text string) string {
	for _, kept := range []string{u.Archive, u.CheckerFile} {
		if kept != "" {
			text = strings.ReplaceAll(text, kept, filepath.Base(kept))
		}
	}
	return text
}

// SaveUpload stores what Read gave as a draft, under the draft's name and the upload's limits.
func (b *Bank) SaveUpload(ctx context.Context, d Draft, u Upload, read *importer.Temporary) (_ Problem, err error) {
	if !problems.IsName(d.Name) {
		return Problem{}, i18n.Refuse(i18n.Invalid, "refusal.bad_problem_name")
	}
	m, err := manifest.Read(read.Problem.FS)
	if err != nil {
		return Problem{}, err
	}
	before := m.String()
	if d.Name != m.Get("", "name") {
		keepSource(m, read.Problem)
	}
	// The importer leaves alone a problem.toml that was in the archive.
	for _, field := range []struct{ table, key, value string }{
		{"", "name", d.Name}, {"limits", "time", u.Time}, {"limits", "memory", u.Memory},
	} {
		if field.value != "" && field.value != m.Get(field.table, field.key) {
			m.Set(field.table, field.key, field.value)
		}
	}
	p := read.Problem
	if m.String() != before {
		file := filepath.Join(p.Dir, manifest.Name)
		// After a refusal, it may be saved again under another name.
		defer func() { err = errors.Join(err, os.WriteFile(file, []byte(before), 0o600)) }()
		if err := os.WriteFile(file, []byte(m.String()), 0o600); err != nil {
			return Problem{}, err
		}
		if p, err = problems.Open(p.Dir); err != nil {
			return Problem{}, err
		}
		defer p.Close()
	}
	report, err := json.Marshal(read.Report)
	d.imported = string(report)
	if err != nil {
		return Problem{}, err
	}
	return b.saveDraft(ctx, d, p)
}

// ReportOf is the account of the upload that made a version, or nil.
func ReportOf(version store.BankVersion) (report *importer.Report) {
	_ = json.Unmarshal([]byte(version.Imported), &report) // it is empty for any other version
	return report
}
