package school

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"arbitru/problems"
)

// A folder is a problem that its setter may edit while it is served.
type folder struct {
	name, dir string
	problem   atomic.Pointer[problems.Problem]

	// failure is the latest JE since the last rejudge.
	failure atomic.Pointer[Failure]
	logf    func(format string, args ...any)

	mu    sync.Mutex
	stamp string
	fault error
}

// watch leaves the stamp empty, as the files may have changed since p was loaded.
func watch(p *problems.Problem, logf func(format string, args ...any)) *folder {
	f := &folder{name: p.Name, dir: p.Dir, logf: logf}
	f.problem.Store(p)
	return f
}

func (f *folder) loaded() *problems.Problem { return f.problem.Load() }

// latest loads the folder again if it has changed. If that fails, it returns the version before, and why.
// A version is not closed, as jobs may hold it; the garbage collector does that.
func (f *folder) latest() (*problems.Problem, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.dir == "" {
		return f.loaded(), nil
	}
	if stamp := f.currentStamp(); stamp != f.stamp {
		p, err := problems.Open(f.dir)
		if err == nil && p.Name != f.name {
			err = fmt.Errorf("its name changed to %s; change it back, or start the server again", p.Name)
		}
		if f.stamp, f.fault = stamp, err; err == nil {
			f.problem.Store(p)
		} else {
			f.logf("warning: the folder of %s does not load, so the version before stays in use: %v", f.name, err)
		}
	}
	return f.loaded(), f.fault
}

// Failure is a JE. One from a rejudge is told of only here, since it never replaces a score.
type Failure struct {
	Submission int64
	Message    string
}

func (f *folder) noteFailure(submission int64, message string) {
	if before := f.failure.Swap(&Failure{submission, message}); before == nil || before.Message != message {
		f.logf("warning: submission %d on %s could not be judged, and keeps any score that it had: %s", submission, f.name, message)
	}
}

func (f *folder) currentStamp() string {
	hash := sha256.New()
	// A file that cannot be listed changes the stamp by its absence.
	_ = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil:
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && !databaseFile.MatchString(name):
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano())
			}
		}
		return nil
	})
	return string(hash.Sum(nil))
}

// A database that is kept in the folder changes all the time.
var databaseFile = regexp.MustCompile(`(\.db|-wal|-shm)$`)
