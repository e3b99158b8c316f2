package build

import (
	"context"
	"errors"
)

// buildInDialect rewords an old source. One that does not compile is tried again with the old scope of for.
func (b *Builder) buildInDialect(ctx context.Context, t *Toolchain, files Files) (*Program, error) {
	if t.Dialect == "" {
		return b.buildInEitherEncoding(ctx, t, files)
	}
	files.Texts = t.InDialect(files.Texts)
	program, err := b.buildInEitherEncoding(ctx, t, files)
	if _, failed := errors.AsType[*Error](err); failed {
		if old := t.WithOldLoopScope(files.Text()); old != files.Text() {
			files.Texts[files.Main] = old
			return b.buildInEitherEncoding(ctx, t, files)
		}
	}
	return program, err
}
