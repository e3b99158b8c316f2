package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/disk"
)

// Kept is a backup in the folder beside the database.
type Kept struct {
	Path string
	// Number rises with each backup, whatever the clock does.
	Number int
	MadeAt time.Time
}

// nightEnds is the hour at which one day's backup gives way to the next.
const nightEnds = 3

// DayOf names the day whose backup a moment belongs to.
func DayOf(t time.Time) string {
	if t.Hour() < nightEnds {
		t = t.AddDate(0, 0, -1)
	}
	return t.Format(time.DateOnly)
}

// A Shelf is what the folder of backups holds.
type Shelf struct {
	Folder string
	// Kept has this school's backups, the oldest first.
	Kept []Kept
	// Others counts the files that are named like backups, but were not made of this school.
	Others int

	secret string
	// crowded is set once a backup has been deleted to make room.
	crowded bool
}

// A backup's name has its time, its number and a seal. Only this school can make the seal, so the name alone proves
// that the file may be deleted. A database that was started afresh thus never pushes out the backups of the lost one.
var keptName = regexp.MustCompile(`^(\d{4}-\d\d-\d\d-\d{4})-n(\d{1,9})-[0-9a-f]{8}\.db$`)

const keptTime = "2006-01-02-1504"

func (sh *Shelf) pathOf(when string, number int) string {
	stem := fmt.Sprintf("%s-n%d", when, number)
	seal := Digest("backup " + stem + " " + sh.secret)[:8]
	return filepath.Join(sh.Folder, stem+"-"+seal+".db")
}

// ShelfFolder is where the backups are kept.
func (s *Store) ShelfFolder() string { return followLinks(s.path) + "-backups" }

// Shelf lists the kept backups.
func (s *Store) Shelf(ctx context.Context) (*Shelf, error) {
	sh := &Shelf{Folder: s.ShelfFolder()}
	school, err := s.School(ctx)
	if err != nil {
		return sh, s.describe(err)
	}
	sh.secret = school.Secret
	entries, err := os.ReadDir(sh.Folder)
	if errors.Is(err, os.ErrNotExist) {
		return sh, nil
	}
	for _, entry := range entries {
		parts := keptName.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(sh.Folder, entry.Name())
		number, _ := strconv.Atoi(parts[2])                               // it is a few digits
		madeAt, _ := time.ParseInLocation(keptTime, parts[1], time.Local) // the seal vouches for it
		if path == sh.pathOf(parts[1], number) {
			sh.Kept = append(sh.Kept, Kept{path, number, madeAt})
		} else {
			sh.Others++
		}
	}
	slices.SortFunc(sh.Kept, func(a, b Kept) int { return cmp.Compare(a.Number, b.Number) })
	return sh, err
}

// Latest is the zero Kept if there is none.
func (sh *Shelf) Latest() Kept {
	if len(sh.Kept) == 0 {
		return Kept{}
	}
	return sh.Kept[len(sh.Kept)-1]
}

// leastNeeded gives the place of the backup to delete first: one whose day has a later backup, or else the oldest.
func (sh *Shelf) leastNeeded() int {
	for i, kept := range sh.Kept {
		sameDay := func(later Kept) bool { return DayOf(later.MadeAt) == DayOf(kept.MadeAt) }
		if slices.ContainsFunc(sh.Kept[i+1:], sameDay) {
			return i
		}
	}
	return 0
}

// trim deletes backups until only so many are left. The latest always stays.
func (sh *Shelf) trim(count int) error {
	defer disk.SyncFolder(sh.Folder)
	for len(sh.Kept) > max(1, count) {
		i := sh.leastNeeded()
		// Whoever looked into it with --db may have left side files. They go first, as nothing would find them later.
		for _, suffix := range slices.Backward(everyFile) {
			if err := os.Remove(sh.Kept[i].Path + suffix); err != nil && !errors.Is(err, os.ErrNotExist) {
				return err
			}
		}
		sh.Kept = slices.Delete(sh.Kept, i, i+1)
	}
	return nil
}

var errShelfBusy = errors.New("a backup is being made")

// lockShelf lets one process at a time change the folder, which must exist. It waits that long for another.
// It clears what a killed backup left, which takes up room and may hold someone who has been erased.
func (s *Store) lockShelf(ctx context.Context, wait time.Duration) (unlock func(), err error) {
	folder, err := os.Open(s.ShelfFolder())
	if err != nil {
		return nil, err
	}
	if err := awaitLock(ctx, folder, unix.LOCK_EX, wait); errors.Is(err, unix.EWOULDBLOCK) {
		folder.Close()
		return nil, errShelfBusy
	}
	disk.Sweep(folder.Name())
	return func() { folder.Close() }, nil
}
