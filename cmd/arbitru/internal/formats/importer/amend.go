package importer

import (
	"io"
	"io/fs"
	"testing/fstest"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

// copyWithLimits copies the archive's own problem.toml with the user's limits, and keeps the rest as it is written.
func (p *conversion) copyWithLimits(to io.Writer, from io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(from, int64(incoming.MaxTextFile)))
	if err != nil {
		return err
	}
	// A file that is not TOML is copied as it is, for the loader to explain.
	if m, err := manifest.Read(onlyManifest(data)); err == nil && (p.Options.Time != 0 || p.Options.Memory != 0) {
		if p.Options.Time != 0 {
			m.Set("limits", "time", timeValue(p.Options.Time))
		}
		if p.Options.Memory != 0 {
			m.Set("limits", "memory", sizeValue(p.Options.Memory))
		}
		data = m.Bytes()
	}
	if _, err := to.Write(data); err != nil {
		return err
	}
	return copyExactly(to, from)
}

// Named returns the problem under another name, for as long as t is open. It writes nothing, so an import
// that has run the jury's sources for minutes can be offered under one name after another.
func (t *Temporary) Named(name string) (*problems.Problem, error) {
	if name == t.Problem.Name {
		return t.Problem, nil
	}
	m, err := manifest.Read(t.Problem.FS)
	if err != nil {
		return nil, err
	}
	m.Rename(name, t.Problem.Task.Source)
	return problems.Load(withManifest{t.Problem.FS, m.Bytes()})
}

func onlyManifest(content []byte) fs.FS { return fstest.MapFS{manifestName: {Data: content}} }

// withManifest is a problem's folder with another problem.toml in it.
type withManifest struct {
	folder  fs.FS
	content []byte
}

func (w withManifest) Open(name string) (fs.File, error) {
	if name == manifestName {
		return onlyManifest(w.content).Open(name)
	}
	return w.folder.Open(name)
}
