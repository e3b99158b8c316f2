package bank

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/singleflight"

	"arbitru/problems"
)

// Folder is a problem that its setter may edit while it is served.
type Folder struct {
	name, dir string
	logf      func(format string, args ...any)
	state     atomic.Pointer[folderState]
	loading   singleflight.Group
}

type folderState struct {
	// problem is the last version that loaded, and fault why a later one did not.
	problem *problems.Problem
	fault   error
	// The stamps are those of problem.toml, and of all the files.
	manifest, files string
}

// watch leaves the stamps empty, as the files may have changed since p was loaded.
func watch(p *problems.Problem, logf func(format string, args ...any)) *Folder {
	f := &Folder{name: p.Name, dir: p.Dir, logf: logf}
	f.state.Store(&folderState{problem: p})
	return f
}

// Current costs one stat, unless problem.toml has changed, which says what pupils may see.
// A version is never closed, as jobs may hold it; the garbage collector does that.
func (f *Folder) Current() *problems.Problem {
	if f.manifestStamp() != f.state.Load().manifest {
		f.Refresh()
	}
	return f.state.Load().problem
}

// Fault is why the folder does not load, while the version before stays in use.
func (f *Folder) Fault() error { return f.state.Load().fault }

// Refresh loads the folder again if any file has changed.
func (f *Folder) Refresh() {
	manifest, files := f.manifestStamp(), f.filesStamp()
	_, _, _ = f.loading.Do(files, func() (any, error) {
		before := f.state.Load()
		if files == before.files {
			return nil, nil
		}
		p, err := problems.Open(f.dir)
		if err == nil && p.Name != f.name {
			err = fmt.Errorf("its name changed to %s; change it back, or start the server again", p.Name)
		}
		if err != nil {
			f.logf("warning: the folder of %s does not load, so the version before stays in use: %v", f.name, err)
			p = before.problem
		}
		f.state.Store(&folderState{p, err, manifest, files})
		return nil, nil
	})
}

func stamp(info fs.FileInfo, err error) string {
	if err != nil {
		return "none"
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func (f *Folder) manifestStamp() string { return stamp(os.Stat(filepath.Join(f.dir, "problem.toml"))) }

func (f *Folder) filesStamp() string {
	hash := sha256.New()
	fmt.Fprintln(hash, f.manifestStamp())
	// A file that cannot be listed changes the stamp by its absence.
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && !databaseFile.MatchString(name):
			fmt.Fprintln(hash, name, stamp(entry.Info()))
		}
		return nil
	})
	return string(hash.Sum(nil))
}

// A database that is kept in the folder changes all the time.
var databaseFile = regexp.MustCompile(`(\.db|-wal|-shm)$`)
