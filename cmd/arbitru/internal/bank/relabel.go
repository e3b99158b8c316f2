package bank

import (
	"context"
	"io/fs"
	"maps"

	"arbitru/cmd/arbitru/internal/problem/manifest"
)

// findingsFor gives the findings that a draft starts with. One that changes only labels has the same tests,
// programs and statements as the version before it, and so is sound if that was.
func (b *Bank) findingsFor(ctx context.Context, d Draft, folder storedFolder) (string, error) {
	if d.After == 0 {
		return awaited, nil
	}
	before, err := b.Store.BankVersionByID(ctx, d.After)
	if err != nil || !FindingsOf(before).Sound() {
		return awaited, nil //nolint:nilerr // saving says that the version is gone
	}
	old, err := b.files(ctx, d.After)
	if err != nil {
		return "", err
	}
	if !sameButForLabels(old, folder) {
		return awaited, nil
	}
	return before.Findings, nil
}

func sameButForLabels(old, now storedFolder) bool {
	oldSettings, readable := withoutLabels(old)
	newSettings, alsoReadable := withoutLabels(now)
	return readable && alsoReadable && oldSettings == newSettings && maps.Equal(old.otherFiles(), now.otherFiles())
}

func withoutLabels(folder fs.FS) (settings string, readable bool) {
	m, err := manifest.Read(folder)
	if err != nil {
		return "", false
	}
	m.Set("", "title", "")
	m.Set("", "tags", "")
	return m.String(), true
}

// otherFiles gives the SHA-256 of each file but problem.toml, or "" for one that an Edit has written.
func (f storedFolder) otherFiles() map[string]string {
	digests := map[string]string{}
	for name := range f.tree {
		digests[name] = f.files[name].Sha256
	}
	delete(digests, manifest.Name)
	return digests
}
