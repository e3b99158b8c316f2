package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/problems/units"
)

// readFile takes "-" for standard input.
func readFile(path string, largest units.Bytes) ([]byte, error) {
	file, err := openOrStdin(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	if file != os.Stdin {
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(largest)+1))
	switch {
	case err != nil:
		return nil, cannotRead(path, err)
	case units.Bytes(len(data)) > largest:
		return nil, tooLarge(path, largest)
	default:
		return data, nil
	}
}

func openOrStdin(path string) (*os.File, error) {
	if path == "-" {
		return os.Stdin, nil
	}
	return os.Open(path)
}

func cannotRead(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return badInput("cannot read %s: %w", cmp.Or(path, `""`), err)
}

func tooLarge(path string, largest units.Bytes) error {
	if path == "-" {
		path = "standard input"
	}
	return badInput("%s is larger than %v", path, largest)
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func copyOf(content io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
}

// replaceFile leaves either the old file or a whole new one, whenever it is stopped and whoever else writes it.
func replaceFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeFile(path, write)
	}
	draft, err := disk.NewDraft(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer draft.Remove()
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(draft.Path), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriter(file)
	if err := errors.Join(write(buffered), buffered.Flush()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
