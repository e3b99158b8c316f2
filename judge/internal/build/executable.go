package build

import (
	"errors"
	"io"
)

// WriteExecutable writes the static executable of a program in a compiled language.
func (p *Program) WriteExecutable(to io.Writer) error {
	if p.image == "" {
		return errors.New("its language makes no executable")
	}
	file, err := p.builder.cache.File(p.image)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file.Content())
	return err
}
