package importer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/sync/errgroup"

	"arbitru/cmd/arbitru/internal/exchange/archive"
	"arbitru/problems/plaintext"
)

// write streams the problem into dir, so that memory does not grow with the tests' size.
func (p *plan) write(dir string) error {
	if err := p.writeTests(dir); err != nil {
		return err
	}
	for _, c := range p.copies {
		if err := stream(p.ctx, c.file, filepath.Join(dir, c.to), copyExactly); err != nil {
			return err
		}
	}
	if p.verbatim {
		return nil
	}
	if err := createWithText(filepath.Join(dir, manifestName), p.manifest()); err != nil {
		return &WriteError{err}
	}
	for name, text := range p.texts {
		if err := createWithText(filepath.Join(dir, name), text); err != nil {
			return &WriteError{err}
		}
	}
	return nil
}

func (p *plan) writeTests(dir string) error {
	const mostAtOnce = 8 // more would only make the disk seek
	workers, ctx := errgroup.WithContext(p.ctx)
	workers.SetLimit(min(runtime.GOMAXPROCS(0), mostAtOnce))
	var done atomic.Int64
	heads := make([]answerHead, len(p.tests))
	for i, t := range p.tests {
		workers.Go(func() error {
			heads[i].skip = p.options.SkipAnswerLines
			if err := t.write(ctx, filepath.Join(dir, t.stem), &heads[i]); err != nil {
				return err
			}
			if p.options.Progress != nil {
				p.options.Progress(int(done.Add(1)), len(p.tests))
			}
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	p.noteFirstLines(heads)
	return nil
}

func (t *test) write(ctx context.Context, stem string, head *answerHead) error {
	if err := stream(ctx, t.input, stem+".in", copyCleanly); err != nil || t.answer.Name == "" {
		return err
	}
	copyAnswer := copyCleanly
	if slices.Contains(t.flags, "space_change_sensitive") {
		copyAnswer = copyExactly
	}
	err := stream(ctx, t.answer, stem+".ok", func(to io.Writer, from io.Reader) error {
		head.to = to
		return copyAnswer(head, from)
	})
	if err == nil && head.lines < head.skip {
		return fmt.Errorf("the answer %q has only %d lines; --skip-answer-lines %d is too many", t.answer.Name, head.lines, head.skip)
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
		return fmt.Errorf("%q: %w", f.Name, err)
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

// An answerHead drops the first lines of an answer on its way, and remembers how it began.
type answerHead struct {
	to      io.Writer
	skip    int
	lines   int    // counted only as far as needed
	first   []byte // the start of the first line
	hasMore bool   // something follows the first line
}

const longestDummyLine = 60

func (h *answerHead) Write(data []byte) (int, error) {
	rest, kept := data, data
	for len(rest) > 0 && h.lines < max(h.skip, 1) {
		line, after, ended := bytes.Cut(rest, []byte("\n"))
		if h.lines == 0 {
			h.first = append(h.first, line[:min(len(line), longestDummyLine-len(h.first))]...)
		}
		if rest = after; h.skip > 0 {
			kept = after
		}
		if ended {
			h.lines++
		}
	}
	h.hasMore = h.hasMore || len(bytes.TrimSpace(rest)) > 0
	_, err := h.to.Write(kept)
	return len(data), err
}

// noteFirstLines spots the line that old evaluators wanted at the top of every answer, and that no solution prints.
func (p *plan) noteFirstLines(heads []answerHead) {
	if len(heads) == 0 {
		return
	}
	line := string(bytes.TrimSpace(heads[0].first))
	isShared := !slices.ContainsFunc(heads, func(h answerHead) bool { return string(bytes.TrimSpace(h.first)) != line })
	isKnown := strings.EqualFold(line, "dummy") || strings.EqualFold(line, "valid")
	isHeading := len(heads) > 2 && strings.ContainsFunc(line, unicode.IsLetter) && !slices.ContainsFunc(heads, func(h answerHead) bool { return !h.hasMore })
	switch skips := p.options.SkipAnswerLines > 0; {
	case skips && !isShared:
		p.warn("the answers start with different lines, so --skip-answer-lines may have dropped real ones")
	case !skips && isShared && (isKnown || isHeading) && slices.ContainsFunc(heads, func(h answerHead) bool { return h.hasMore }):
		p.warn("every answer starts with the line %q; if solutions do not print it, give --skip-answer-lines 1", line)
	}
}
