package web

import (
	"cmp"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/formats/exporter"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/statement"
	"arbitru/cmd/arbitru/internal/problem/statement/printing"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/judge"
)

// An export is what a problem would be at another judge, or the Refusal that says why it cannot go there.
type export struct {
	Target, Name string
	Refusal      error
	*exporter.Package
}

var judgeNames = map[string]string{"kilonova": "Kilonova", "kattis": "Kattis", "cms": "CMS"}

// Exports says what the problem would be at each other judge. It runs no program.
func (b banked) Exports() (all []export) {
	for _, target := range exporter.Targets() {
		planned, err := exporter.Plan(b.Problem.Problem, b.Tests(b.Seed), target)
		all = append(all, export{target, judgeNames[target], err, planned})
	}
	return all
}

func notMade(err error) error {
	return i18n.Refuse(i18n.Invalid, "bank.not_exported", "why", err)
}

// exportBanked makes the whole zip first, so that a test that cannot be made gets a page and not half a file.
func (s *Server) exportBanked(r *request, b banked) error {
	target := r.PathValue("target")
	if !slices.Contains(exporter.Targets(), target) {
		return school.ErrNotFound
	}
	ctx := judge.InBackground(r.Context())
	tests, err := s.school.Judge.Local.Tests(ctx, b.Problem.Problem)
	if err != nil {
		return notMade(err)
	}
	planned, err := exporter.Plan(b.Problem.Problem, tests, target)
	if err != nil {
		return notMade(err)
	}
	if err := os.MkdirAll(s.scratchRoot(), 0o700); err != nil {
		return err
	}
	file, err := disk.Scratch(s.scratchRoot())
	if err != nil {
		return err
	}
	defer file.Close()
	if err := planned.WriteZip(ctx, s.school.Judge.Local, file, func(int, int) {}); err != nil {
		return notMade(err)
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	r.attach(fileName(b.Name+"-"+target+".zip"), "application/zip")
	r.w.Header().Set("Content-Length", strconv.FormatInt(size, 10))
	_, _ = io.Copy(r.w, io.NewSectionReader(file, 0, size)) // it is too late for an error page
	return nil
}

func (s *Server) printBanked(r *request, b banked) error {
	markdown, err := statement.Of(b.Problem.Problem)
	if err != nil {
		return err
	}
	languages := append([]string{r.language, "", "ro", "en"}, slices.Sorted(maps.Keys(markdown))...)
	language := languages[max(0, slices.IndexFunc(languages, func(l string) bool { return markdown[l] != "" }))]
	if name := statement.OnlyPDF(markdown[language]); name != "" && b.hasFile(name) {
		r.redirect(fileData{banked: b, Path: name}.Download())
		return nil
	}
	bench := s.school.Judge.Local.Workbench(b.Problem.Problem)
	defer bench.Close()
	page, err := printing.Page(r.Context(), bench, b.Problem.Problem, markdown[language], cmp.Or(language, r.language))
	if err != nil {
		return notMade(err)
	}
	r.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'")
	_, _ = r.w.Write(page) // it is too late for an error page
	return nil
}
