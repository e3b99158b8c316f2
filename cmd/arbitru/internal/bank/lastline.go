package bank

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

// withLineFeed ends the last line of an input that was typed in a page, where no one can see whether it is ended.
func withLineFeed(input string) string {
	if input == "" || strings.HasSuffix(input, "\n") {
		return input
	}
	return input + "\n"
}

// asSaved keeps the tests of a version that was saved when every input got a final line feed: it gives the
// version a problem.toml that asks for those. The digest that was saved tells such a version from a later one.
func (b *Bank) asSaved(ctx context.Context, version int64, folder storedFolder) (storedFolder, error) {
	settings, err := manifest.Read(folder)
	if err != nil || settings.Get("input", "describe") != "" {
		return folder, nil //nolint:nilerr // whoever loads the folder is told what is wrong with it
	}
	p, err := problems.Load(folder)
	if err != nil {
		return folder, nil //nolint:nilerr // as above
	}
	if !slices.ContainsFunc(p.Tests(p.Seed), func(test problems.Test) bool { return test.Unended }) {
		return folder, nil
	}
	saved, err := b.Store.BankVersionByID(ctx, version)
	if err != nil || saved.Digest == p.Digest {
		return folder, err
	}
	settings.Set("input", "final_line_feed", true)
	ended := folder
	ended.files, ended.tree = maps.Clone(folder.files), maps.Clone(folder.tree)
	delete(ended.files, manifest.Name)
	ended.tree[manifest.Name] = &fstest.MapFile{Data: settings.Bytes()}
	p, err = problems.Load(ended)
	if err != nil || p.Digest != saved.Digest {
		return folder, err
	}
	return ended, nil
}
