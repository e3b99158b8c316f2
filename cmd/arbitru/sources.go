package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/bundle"
	"arbitru/problems"
	"arbitru/problems/plaintext"
)

// readSubmissions reads all before any is judged, so that one bad name stores nothing.
// A folder or an archive gives a submission for each program in it.
func readSubmissions(
	ctx context.Context, local *judge.Local, p *problems.Problem, paths []string, language string,
) (sources []judge.Source, err error) {
	r := submitted.Reader{
		Identify: local.Identify, Language: language,
		Outputs: p.Task.Type == problems.OutputTask, Graded: len(p.Task.Files) > 0,
	}
	var outputs []bundle.File
	for _, path := range paths {
		if r.Outputs && bundle.OutputName(path) != "" && !submitted.IsSeveral(path) {
			data, err := readFile(path, submitted.Largest)
			outputs = append(outputs, bundle.File{Name: filepath.Base(path), Data: data})
			if err != nil {
				return nil, err
			}
			continue
		}
		found, err := readPath(ctx, r, path)
		sources = append(sources, found...)
		if err != nil {
			return nil, err
		}
	}
	if outputs == nil {
		return sources, nil
	}
	together, err := r.Loose(ctx, outputs)
	if err != nil {
		return nil, badInput("%w", err)
	}
	return append(sources, together...), nil
}

// readSources reads one program from each path.
func readSources(ctx context.Context, local *judge.Local, paths []string, language string) ([]judge.Source, error) {
	var sources []judge.Source
	for _, path := range paths {
		found, err := readPath(ctx, submitted.Reader{Identify: local.Identify, Language: language}, path)
		if err != nil {
			return nil, err
		}
		source, err := submitted.One(found, nil)
		sources = append(sources, source)
		if err != nil {
			return nil, badInput("%s: %w", path, err)
		}
	}
	return sources, nil
}

func readPath(ctx context.Context, r submitted.Reader, path string) ([]judge.Source, error) {
	if submitted.IsSeveral(path) {
		r.LeftOut = func(names []string) {
			const warning = "warning: %s: left out, as the program does not seem to use them: %s\n"
			fmt.Fprint(os.Stderr, plaintext.Printable(fmt.Sprintf(warning, path, strings.Join(names, ", "))))
		}
		found, err := r.Path(ctx, path)
		if err != nil {
			return nil, badInput("%s: %w", path, err)
		}
		return found, nil
	}
	// Past the largest source there is room for its UTF-16 form, and for a verdict of CE.
	data, err := readFile(path, 4*judge.MaxSourceSize)
	if err != nil {
		return nil, err
	}
	source := judge.Source{Name: path, Data: data, Language: r.Language}
	if source.Language, err = r.Identify(source); err != nil {
		return nil, badInput("%w", err)
	}
	return []judge.Source{source}, nil
}
