package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"arbitru/problems/units"
)

// touch marks an entry as used. File systems update access times lazily or never, so it is done by hand.
func touch(path string) {
	_ = os.Chtimes(path, time.Now(), time.Time{}) // at worst the entry goes early
}

// used is touch, at most once in a small part of the time for which trim spares an entry.
func (c *Cache) used(path string) {
	if last, known := c.touched.Load(path); !known || time.Since(last.(time.Time)) > spared/4 {
		touch(path)
		c.touched.Store(path, time.Now())
	}
}

const spared = 10 * time.Second

func lastUsed(info fs.FileInfo) time.Time { return time.Unix(info.Sys().(*syscall.Stat_t).Atim.Unix()) }

// grew trims a cache that has taken in an eighth of its limit since it was last trimmed.
func (c *Cache) grew(by units.Bytes) {
	if c.written.Add(int64(by)) > int64(c.limit/8) {
		c.trim(true)
	}
}

// Close brings the cache back within its limit.
func (c *Cache) Close() {
	if c.written.Load() > 0 {
		c.trim(false)
	}
}

// trim deletes the least recently used entries. While work goes on, it spares those that may be about to be opened.
func (c *Cache) trim(working bool) {
	if !c.trimming.TryLock() {
		return
	}
	defer c.trimming.Unlock()
	c.written.Store(1)
	// Or it would keep a stamp for every file that the cache ever held.
	c.checked.Clear()
	c.touched.Clear()
	type entry struct {
		path string
		size units.Bytes
		used time.Time
	}
	var entries []entry
	var total units.Bytes
	for _, kind := range []string{"files", "notes", "folders"} {
		listed, _ := os.ReadDir(c.path(kind, "")) // there may be none yet
		for _, item := range listed {
			if info, err := item.Info(); err == nil {
				path := c.path(kind, item.Name())
				entries = append(entries, entry{path, diskUse(path, info), lastUsed(info)})
				total += entries[len(entries)-1].size
			}
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return a.used.Compare(b.used) })
	for _, e := range entries {
		if total <= c.limit || working && time.Since(e.used) < spared {
			return
		}
		c.remove(e.path)
		total -= e.size
	}
}

// remove takes an entry's name away at once, so that no one finds half a folder.
func (c *Cache) remove(path string) {
	if staged, err := c.newStaging(); err == nil {
		_ = os.Rename(path, staged.path("removed")) // another process may have done it
		staged.Remove()
	} else {
		// On a full disk there is no room for a staging folder.
		os.RemoveAll(path)
	}
}

func diskUse(path string, info fs.FileInfo) (size units.Bytes) {
	const block = 4 * units.KiB
	if !info.IsDir() {
		return (units.Bytes(info.Size()) + block - 1) / block * block
	}
	// Listing a folder would count as using it.
	defer func(used time.Time) { _ = os.Chtimes(path, used, time.Time{}) }(lastUsed(info))
	listed, _ := os.ReadDir(path) // what cannot be listed has just been removed
	for _, item := range listed {
		if info, err := item.Info(); err == nil {
			size += diskUse(filepath.Join(path, item.Name()), info)
		}
	}
	return size + block
}
