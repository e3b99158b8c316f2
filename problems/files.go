package problems

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/message"
	"arbitru/problems/internal/tomlfile"
	"arbitru/problems/units"
)

const (
	maxSmallFile = 4 * units.MiB // problem.toml, a statement, a source or a header
	maxTestFile  = units.GiB
	maxAllFiles  = 16 * units.GiB
	maxHeaders   = 100
)

// checkRegular refuses what is not a regular file within the limit. Call it before opening a file, as opening a
// named pipe would wait for ever.
func checkRegular(folder fs.FS, name string, limit units.Bytes) error {
	info, err := fs.Stat(folder, name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	switch {
	case err != nil:
		return message.Wrap(err, message.With("loader.unreadable", "cause", err))
	case !info.Mode().IsRegular():
		return message.NewError("loader.not_a_file")
	case units.Bytes(info.Size()) > limit:
		return message.NewError("loader.large_file", "count", info.Size(), "limit", limit)
	}
	return nil
}

func readSmall(folder fs.FS, name string) ([]byte, error) {
	if err := checkRegular(folder, name, maxSmallFile); err != nil {
		return nil, err
	}
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(maxSmallFile)))
}

// cleanPath reads a path as people write it, and keeps it inside the folder.
func cleanPath(t tomlfile.Table, key, written string) string {
	name := path.Clean(strings.ReplaceAll(strings.Trim(written, " "), `\`, "/"))
	switch {
	case strings.ContainsFunc(name, isInvisible):
		// In "tests\new.in", TOML has already turned \n into a line feed.
		t.Fail(key, "loader.backslash", "key", key, "written", fmt.Sprintf("%.80q", written))
	case name == "." || !fs.ValidPath(name) || len(name) > 1 && name[1] == ':':
		t.Fail(key, "loader.outside_folder", "key", key, "written", fmt.Sprintf("%.80q", written))
	}
	return name
}

func (l *loader) existingFile(t tomlfile.Table, key, written string, limit units.Bytes) string {
	name := cleanPath(t, key, written)
	if t.Err() != nil {
		return name
	}
	if err := checkRegular(l.FS, name, limit); errors.Is(err, fs.ErrNotExist) {
		t.Fail(key, "loader.missing_file", "key", key, "file", strconv.Quote(name), "advice", l.adviseOnMissing(name))
	} else if err != nil {
		t.Fail(key, "loader.bad_file", "key", key, "file", strconv.Quote(name), "why", err)
	}
	return name
}

// adviseOnMissing says what to do about a file that does not exist. A folder made on Windows often has the file, in
// another letter case.
func (l *loader) adviseOnMissing(name string) message.Text {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(l.FS, found) // only for the hint
		at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), part) })
		if at < 0 {
			return message.With("loader.create_file")
		}
		found = path.Join(found, entries[at].Name())
	}
	if found == name {
		return message.With("loader.broken_link")
	}
	return message.With("loader.letter_case", "file", strconv.Quote(found))
}

// fileDigest hashes a file's contents, once however often it is named.
func (l *loader) fileDigest(t tomlfile.Table, key, name string, limit units.Bytes) string {
	if digest, known := l.digests[name]; known || t.Err() != nil {
		return digest
	}
	err := checkRegular(l.FS, name, limit)
	if err == nil {
		l.digests[name], err = l.hashFile(name, limit)
	}
	if err != nil {
		t.Fail(key, "loader.bad_file", "key", key, "file", strconv.Quote(name), "why", err)
	}
	return l.digests[name]
}

func (l *loader) hashFile(name string, limit units.Bytes) (string, error) {
	file, err := l.FS.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		l.pinned.pins[name] = pinOf(info)
	}
	if known, is := file.(KnownFile); is && limit == maxTestFile {
		return known.SHA256(), nil
	}
	hash := sha256.New()
	content := io.LimitReader(file, int64(limit))
	if limit == maxSmallFile {
		l.pinned.sources[name] = new(bytes.Buffer)
		content = io.TeeReader(content, l.pinned.sources[name])
	}
	size, err := io.Copy(hash, content)
	l.hashed += units.Bytes(size)
	if l.hashed > maxAllFiles {
		return "", message.NewError("loader.large_folder", "limit", maxAllFiles)
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (l *loader) program(t tomlfile.Table, key, written string) *Program {
	if strings.HasPrefix(written, builtinPrefix) {
		t.Fail(key, "loader.no_builtin_program", "key", key)
	}
	name := l.existingFile(t, key, written, maxSmallFile)
	if known := l.programs[name]; known != nil || t.Err() != nil {
		return known
	}
	program := &Program{File: name, Headers: l.headersFor(name)}
	if len(program.Headers) > maxHeaders {
		t.Fail(key, "loader.too_many_headers", "file", strconv.Quote(name), "count", maxHeaders)
	}
	parts := []string{path.Ext(name), l.fileDigest(t, key, name, maxSmallFile)}
	for _, header := range program.Headers {
		parts = append(parts, path.Base(header), l.fileDigest(t, key, header, maxSmallFile))
	}
	program.Digest = digestOf(parts...)
	l.programs[name] = program
	return program
}

func (l *loader) headersFor(source string) (headers []string) {
	taken := map[string]bool{}
	for _, dir := range [...]string{path.Dir(source), "."} {
		entries, _ := fs.ReadDir(l.FS, dir) // a header that is missed shows as a compile error
		for _, entry := range entries {
			name := entry.Name()
			isHeader := path.Ext(name) == ".h" || path.Ext(name) == ".hpp"
			if isHeader && !isHidden(name) && !entry.IsDir() && !taken[name] {
				taken[name] = true
				headers = append(headers, path.Join(dir, name))
			}
		}
	}
	return headers
}

// isHidden reports whether a name starts with a dot, as editors' lock files and macOS's "._1.in" do.
func isHidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

// inputFiles lists in natural order the inputs that a name or a pattern matches.
func (l *loader) inputFiles(t tomlfile.Table, written string) []string {
	pattern := cleanPath(t, "files", written)
	if _, err := fs.Stat(l.FS, pattern); err == nil || !strings.ContainsAny(pattern, "*?[") {
		return []string{l.existingFile(t, "files", pattern, maxTestFile)}
	}
	// Links inside the folder can make a pattern's matches multiply with each level.
	if strings.Count(pattern, "/") > 4 {
		t.Fail("files", "loader.deep_pattern", "pattern", fmt.Sprintf("%.80q", pattern))
		return nil
	}
	names := InputsMatching(l.FS, pattern)
	if len(names) == 0 {
		t.Fail("files", "loader.no_match", "pattern", fmt.Sprintf("%.80q", pattern))
	}
	return names
}

// InputsMatching lists the inputs that a pattern of files gives, in the order of their tests.
func InputsMatching(folder fs.FS, pattern string) []string {
	names, _ := fs.Glob(folder, pattern) // a bad pattern matches nothing
	names = slices.DeleteFunc(names, func(name string) bool {
		return isHidden(name) || path.Ext(name) == answerExtension
	})
	slices.SortFunc(names, compareNaturally)
	return names
}

// compareNaturally puts "2.in" before "10.in".
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	restA, restB := a, b
	for restA != "" && restB != "" {
		afterA, afterB := strings.TrimLeft(restA, digits), strings.TrimLeft(restB, digits)
		var order int
		if afterA == restA || afterB == restB {
			order = cmp.Compare(restA[0], restB[0])
			afterA = restA[1:]
			afterB = restB[1:]
		} else {
			numberA := strings.TrimLeft(restA[:len(restA)-len(afterA)], "0")
			numberB := strings.TrimLeft(restB[:len(restB)-len(afterB)], "0")
			order = cmp.Or(len(numberA)-len(numberB), strings.Compare(numberA, numberB))
		}
		if order != 0 {
			return order
		}
		restA, restB = afterA, afterB
	}
	return cmp.Or(len(restA)-len(restB), strings.Compare(a, b))
}
