// Package cache keeps files that can be made again: tests and compiled
// programs. Files are named by their SHA-256 and checked before use, so a
// damaged or deleted cache costs time and never changes a verdict.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"arbitru/problems/units"
)

// Digest is a file's SHA-256 in hexadecimal.
type Digest string

// Key names a piece of work by all that its result depends on.
type Key string

// KeyOf makes a key of parts, whose boundaries count.
func KeyOf(parts ...string) Key {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return Key(hex.EncodeToString(hash.Sum(nil)))
}

// Cache is a folder that several processes may share.
type Cache struct {
	dir      string
	limit    units.Bytes
	written  atomic.Int64
	trimming sync.Mutex
	checked  sync.Map // Digest to the stamp of the file that matched it
	touched  sync.Map // path to the time at which it was last marked as used
}

type stamp struct{ size, modified int64 }

func stampOf(info os.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

// Open uses dir for about limit bytes, and clears what killed processes left in it.
func Open(dir string, limit units.Bytes) (*Cache, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		// Other users of the machine have no business reading answers.
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("make the cache folder: %w", err)
	}
	c := &Cache{dir: dir, limit: limit}
	c.sweep()
	return c, nil
}

// Dir is the cache's folder.
func (c *Cache) Dir() string { return c.dir }

func (c *Cache) path(kind, name string) string { return filepath.Join(c.dir, kind, name) }

// Write stores what fill writes.
func (c *Cache) Write(fill func(io.Writer) error) (Digest, error) {
	staged, err := c.newStaging()
	if err != nil {
		return "", err
	}
	defer staged.Remove()
	hash := sha256.New()
	if err := staged.writeFile("file", func(w io.Writer) error { return fill(io.MultiWriter(w, hash)) }); err != nil {
		return "", err
	}
	digest := Digest(hex.EncodeToString(hash.Sum(nil)))
	if info, err := os.Stat(staged.path("file")); err == nil {
		c.checked.Store(digest, stampOf(info))
	}
	return digest, c.publish(staged, "file", c.path("files", string(digest)))
}

// File is an open file of the cache. It stays readable even if the cache is deleted.
type File struct {
	Digest Digest
	file   *os.File
	size   int64
}

// Content returns a new reader of the whole file.
func (f *File) Content() *io.SectionReader { return io.NewSectionReader(content{f.file, f}, 0, f.size) }

// content lets the sandbox know a file that it already has a copy of.
type content struct {
	*os.File
	of *File
}

func (c content) Identity() (digest string, size int64) { return string(c.of.Digest), c.of.size }

// Close releases the file.
func (f *File) Close() { f.file.Close() }

// File opens a stored file, and fails if it is missing or damaged.
func (c *Cache) File(digest Digest) (*File, error) {
	file, err := os.Open(c.path("files", filepath.Base(string(digest))))
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, err
	}
	c.used(file.Name())
	opened := &File{digest, file, info.Size()}
	now := stampOf(info)
	if before, _ := c.checked.Load(digest); before == now {
		return opened, nil
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, opened.Content()); err != nil || Digest(hex.EncodeToString(hash.Sum(nil))) != digest {
		file.Close()
		return nil, fmt.Errorf("%s is damaged", file.Name())
	}
	c.checked.Store(digest, now)
	return opened, nil
}

// Recall reads the note kept under key, and reports whether there is a sound one.
func (c *Cache) Recall(key Key, note any) bool {
	data, err := os.ReadFile(c.path("notes", string(key)))
	if err != nil {
		return false
	}
	c.used(c.path("notes", string(key)))
	return json.Unmarshal(data, note) == nil
}

// Remember keeps a small note under key, such as the digests of what the work made.
func (c *Cache) Remember(key Key, note any) error {
	staged, err := c.newStaging()
	if err != nil {
		return err
	}
	defer staged.Remove()
	if err := staged.writeFile("note", func(w io.Writer) error { return json.NewEncoder(w).Encode(note) }); err != nil {
		return err
	}
	return c.publish(staged, "note", c.path("notes", string(key)))
}

// Folders returns the folder that holds all those which Folder makes, and nothing else.
func (c *Cache) Folders() (string, error) {
	path := c.path("folders", "")
	return path, cacheError(errors.Join(os.MkdirAll(path, 0o700), os.Chmod(path, 0o755)))
}

// HasFolder reports whether a folder is kept under key.
func (c *Cache) HasFolder(key Key) bool {
	_, err := os.Stat(c.path("folders", string(key)))
	return err == nil
}

// Folder returns the path of the folder kept under key. If there is none, fill makes it by calling add for each file.
func (c *Cache) Folder(key Key, fill func(add func(name string, content io.Reader) error) error) (string, error) {
	path := c.path("folders", string(key))
	if c.HasFolder(key) {
		c.used(path)
		return path, nil
	}
	if _, err := c.Folders(); err != nil {
		return "", err
	}
	staged, err := c.newStaging()
	if err != nil {
		return "", err
	}
	defer staged.Remove()
	err = fill(func(name string, content io.Reader) error {
		return staged.copyFile(filepath.Join("folder", name), content)
	})
	if err != nil {
		return "", err
	}
	if err := errors.Join(os.MkdirAll(staged.path("folder"), 0o755), settle(staged.path("folder"))); err != nil {
		return "", cacheError(err)
	}
	if err := c.publish(staged, "folder", path); err != nil && !errors.Is(err, os.ErrExist) {
		return "", err
	}
	return path, nil
}

// settle puts a folder on disk before it gets its name, as no digest guards its
// files. It also opens them to a compiler that runs as another user.
func settle(folder string) error {
	return filepath.WalkDir(folder, func(path string, _ os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(file.Chmod(0o755), file.Sync(), file.Close())
	})
}
