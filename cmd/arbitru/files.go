package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"arbitru/problems/units"
)

// readFile takes "-" for standard input.
func readFile(path string, largest units.Bytes) ([]byte, error) {
	data, err := readAtMost(path, int64(largest)+1)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	switch {
	case err != nil:
		return nil, badInput("cannot read %s: %w", cmp.Or(path, `""`), err)
	case units.Bytes(len(data)) > largest:
		return nil, badInput("%s is larger than %v", path, largest)
	default:
		return data, nil
	}
}

func readAtMost(path string, size int64) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, size))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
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

// replaceFile leaves either the old file or the whole new one, whenever it is stopped.
// The draft's name is fixed, so that the next run removes one that a kill left.
func replaceFile(path string, write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode().Perm(); !info.Mode().IsRegular() {
			return writeFile(path, write)
		}
	}
	draft := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".unfinished")
	os.Remove(draft)
	defer os.Remove(draft)
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	if err := errors.Join(write(buffered), buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
