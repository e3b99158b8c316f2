package disk

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Write makes a file in place, so a kill may leave a part of it.
func Write(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// CopyOf returns a function that writes all that it reads from content.
func CopyOf(content io.Reader) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	}
}

// Replace leaves either the old file or a whole new one, whenever it is stopped and whoever else writes it.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return Write(path, write)
	}
	staging, err := NewStaging(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer staging.Remove()
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(staging.Path), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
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

// Keep saves data as path, or else as the first free one of path2, path3 and so on.
func Keep(path string, data []byte) error {
	for name, n := path, 2; ; name, n = fmt.Sprint(path, n), n+1 {
		// Creating the file claims the name, which another process may be about to choose too.
		claim, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return err
		}
		claim.Close()
		if err = Replace(name, CopyOf(bytes.NewReader(data))); err != nil {
			os.Remove(name)
		}
		return err
	}
}

// ReadRecord reads what an earlier run noted about the files that it wrote. A missing or damaged record reads as empty,
// so that no file is replaced on its word.
func ReadRecord[T any](path string) (empty T) {
	const largest = 64 << 20
	file, err := os.Open(path)
	if err != nil {
		return empty
	}
	defer file.Close()
	var record T
	if json.NewDecoder(io.LimitReader(file, largest)).Decode(&record) != nil {
		return empty
	}
	return record
}

// WriteRecord replaces a record.
func WriteRecord(path string, record any) error {
	return Replace(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(record) })
}
