package importer

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/plaintext"
)

// write streams the problem into dir, so that memory does not grow with the tests' size.
func (p *conversion) write(ctx context.Context, dir string) error {
	if err := p.writeTests(ctx, dir); err != nil {
		return err
	}
	for _, c := range p.Copies {
		transfer := copyExactly
		if c.To == manifestName && p.Options.OverOwnLimits {
			transfer = p.copyWithLimits
		}
		if err := stream(ctx, c.File, filepath.Join(dir, c.To), transfer); err != nil {
			return err
		}
	}
	if p.verbatim {
		return nil
	}
	writeManifest := func(file io.Writer) error { return toml.NewEncoder(file).Encode(p.manifest()) }
	if err := create(filepath.Join(dir, manifestName), writeManifest); err != nil {
		return &WriteError{err}
	}
	for name, text := range p.Texts {
		if err := createWithText(filepath.Join(dir, name), text); err != nil {
			return &WriteError{err}
		}
	}
	return nil
}

func (p *conversion) writeTests(ctx context.Context, dir string) error {
	const mostAtOnce = 8 // more would only make the disk seek
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	var done atomic.Int64
	heads := make([]answerHead, len(p.Tests))
	for i, t := range p.Tests {
		workers.Go(func() error {
			heads[i].skip = p.Options.SkipAnswerLines
			if err := writeTest(ctx, t, filepath.Join(dir, t.Stem), &heads[i]); err != nil {
				return err
			}
			if p.Options.Progress != nil {
				p.Options.Progress(int(done.Add(1)), len(p.Tests))
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	if !slices.ContainsFunc(p.Tests, func(t *incoming.Test) bool { return t.Answer.Name == "" }) {
		p.noteFirstLines(heads)
	}
	return nil
}

func writeTest(ctx context.Context, t *incoming.Test, stem string, head *answerHead) error {
	if t.Run != nil {
		return nil
	}
	if err := stream(ctx, t.Input, stem+".in", plaintext.CopyUnended); err != nil || t.Answer.Name == "" {
		return err
	}
	copyAnswer := copyCleanly
	if slices.Contains(t.Flags, "space_change_sensitive") {
		copyAnswer = copyExactly
	}
	err := stream(ctx, t.Answer, stem+".ok", func(to io.Writer, from io.Reader) error {
		head.to = to
		return copyAnswer(head, from)
	})
	if err == nil && head.lines < head.skip {
		return i18n.Fail("import.refusal.short_answer",
			"file", t.Answer.Name, "count", head.lines, "skipped", head.skip)
	}
	return err
}

func copyCleanly(to io.Writer, from io.Reader) error { return plaintext.Copy(to, from, false) }

func copyExactly(to io.Writer, from io.Reader) error {
	_, err := io.Copy(to, from)
	return err
}

func stream(ctx context.Context, f archive.File, to string, transfer func(io.Writer, io.Reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	err := f.Stream(ctx, func(content io.Reader) error {
		return create(to, func(file io.Writer) error { return transfer(file, content) })
	})
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, archive.ErrUnreadable):
		return i18n.Fail("import.in_file", "file", f.Name, "why", err)
	default:
		return &WriteError{err}
	}
}

func create(name string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}

func createWithText(name, text string) error {
	return create(name, func(file io.Writer) error { return copyExactly(file, strings.NewReader(text)) })
}
