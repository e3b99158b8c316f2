package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"arbitru/problems/units"
)

// readFile reads a file, or standard input if the name is "-".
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

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
