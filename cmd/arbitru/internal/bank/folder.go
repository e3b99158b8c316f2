package bank

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/store"
	"arbitru/problems"
)

// KeepFolder saves a served folder as a version of the problem of some id, or of a new one if that is 0.
// If the published version has the same files, it returns that, and changed is false.
func (b *Bank) KeepFolder(ctx context.Context, id int64, p *problems.Problem) (kept Problem, changed bool, err error) {
	var banked store.BankProblem
	if id == 0 {
		banked.Name, err = b.nameForFolder(ctx, p.Name)
	} else {
		banked, err = b.Store.BankProblemByID(ctx, id)
	}
	if err != nil {
		return kept, false, err
	}
	same, err := b.holds(ctx, banked.VersionID, p.FS)
	switch {
	case err != nil:
		return kept, false, err
	case same:
		kept, err = b.Version(ctx, banked.VersionID)
	default:
		kept, err = b.Save(ctx, banked.Name, p, id != 0)
	}
	if err == nil && banked.Folder != p.Dir {
		err = b.Store.Write(ctx, func(q *store.Queries) error { return q.SetBankFolder(ctx, p.Dir, kept.BankID) })
	}
	return kept, !same, err
}

// nameForFolder gives a served folder its name in the bank. The folder's own name stays free, for a teacher who adds it
// with "bank add".
func (b *Bank) nameForFolder(ctx context.Context, problem string) (string, error) {
	base := fmt.Sprintf("contest-%.48s", problem)
	for n := 1; ; n++ {
		name := base
		if n > 1 {
			name = fmt.Sprint(base, "-", n)
		}
		_, err := b.Store.BankProblemByName(ctx, name)
		if errors.Is(err, store.ErrNotFound) {
			return name, nil
		} else if err != nil {
			return "", err
		}
	}
}

// holds reports whether a version has exactly a folder's files.
func (b *Bank) holds(ctx context.Context, version int64, folder fs.FS) (bool, error) {
	stored, errStored := b.files(ctx, version)
	names, err := listFiles(folder)
	if err := errors.Join(errStored, err); err != nil || len(names) != len(stored.files) {
		return false, err
	}
	for _, name := range names {
		file, err := digestOf(folder, name, nil)
		if err != nil || file.Sha256 != stored.files[name].Sha256 {
			return false, err
		}
	}
	return true, nil
}

// Folder is a problem that its setter may edit while it is served.
type Folder struct {
	Name, Dir string
	// BankID is the problem in the bank that has its versions.
	BankID int64

	mu sync.Mutex
	// The stamps are those of all the files, and of problem.toml, when the folder was last followed.
	stamp, manifest string
	fault           error
}

// Fault is why the folder's latest edit is not in use, or nil.
func (f *Folder) Fault() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.fault
}

// ManifestChanged reports whether problem.toml has changed. That costs one stat, so every page can ask: the file says
// what pupils may see.
func (f *Folder) ManifestChanged() bool {
	manifest := f.manifestStamp()
	f.mu.Lock()
	defer f.mu.Unlock()
	return manifest != f.manifest
}

func (f *Folder) manifestStamp() string {
	info, err := os.Stat(filepath.Join(f.Dir, "problem.toml"))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// Follow calls take with the folder if any of its files has changed. The fault of an edit is returned only once.
func (f *Folder) Follow(take func(*problems.Problem) error) error {
	manifest, stamp := f.manifestStamp(), stampOf(f.Dir)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.manifest = manifest
	if stamp == f.stamp {
		return nil
	}
	p, err := problems.Open(f.Dir)
	if err != nil {
		f.stamp, f.fault = stamp, err
		return err
	}
	defer p.Close()
	if p.Name != f.Name {
		f.fault = i18n.Refuse(i18n.Invalid, "refusal.folder_renamed", "name", p.Name)
	} else {
		f.fault = take(p)
	}
	// A failure that is not the folder's, such as a full disk, is tried again.
	if _, refused := errors.AsType[i18n.Error](f.fault); refused || f.fault == nil {
		f.stamp = stamp
	}
	return f.fault
}

// stampOf returns a digest of a folder, which changes with the name, size or time of any file.
func stampOf(dir string) string {
	hash := sha256.New()
	// A file that cannot be listed changes the stamp by its absence.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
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
var databaseFile = regexp.MustCompile(`(\.db|-wal|-shm|\.db-\w+\.lock)$`)
