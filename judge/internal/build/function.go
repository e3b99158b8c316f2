package build

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"arbitru/judge/internal/language"
	"arbitru/judge/message"
)

// link makes the submission one more unit of the problem's program.
func (f *Files) link() error {
	if f.isCalled() {
		f.linkThroughCall()
		return nil
	}
	if f.family.ObjectFlag == "" {
		f.units = f.unitsAmong(slices.Concat(f.Own, f.host.sources))
		return nil
	}
	// Which of the problem's sources are units must not depend on what a submission includes.
	f.host.apart = Files{Texts: f.host.texts, family: f.family}.unitsAmong(f.host.sources)
	for _, name := range f.host.sources {
		delete(f.Texts, name)
	}
	f.Main = f.Own[0]
	f.units = f.unitsAmong(f.Own)
	return nil
}

// objects compiles the sources that a submission's compiler must not see, once for all submissions.
func (b *Builder) objects(ctx context.Context, t *Toolchain, files Files) (map[string]string, error) {
	if files.host == nil {
		return nil, nil
	}
	objects := map[string]string{}
	for _, name := range files.host.apart {
		unlinked := &Toolchain{Toolchain: cmp.Or(t.unvaried, t).With([]string{files.family.ObjectFlag})}
		grader := Files{Main: name, Texts: maps.Clone(files.host.texts)}
		err := b.made(ctx, unlinked, grader, noShortcuts, func(built product) error {
			file, err := b.cache.File(built.Files[language.NativeProgram])
			if err != nil {
				return err
			}
			defer file.Close()
			content, err := io.ReadAll(file.Content())
			objects[name+".o"] = string(content)
			return err
		})
		if failure, ok := errors.AsType[*Error](err); ok {
			why := message.With("setter.host.in_grader", "file", name, "why", failure.Notes)
			return nil, HostError{WithLog(why, failure.Log)}
		} else if err != nil {
			return nil, err
		}
	}
	return objects, nil
}
