package store

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// SQLite's files beside a database. The first two hold a part of its content; the third is made again at need.
const (
	walSuffix     = "-wal"
	journalSuffix = "-journal"
	shmSuffix     = "-shm"
)

var everyFile = []string{"", walSuffix, journalSuffix, shmSuffix}

// A header is the start of a database file: https://sqlite.org/fileformat2.html#the_database_header
type header [100]byte

// At modeOffset, two bytes are 2 in WAL mode and 1 out of it.
const modeOffset = 18

// readHeader leaves zeros for what it cannot read. Like checkUnused, it must come before SQLite opens the file.
func readHeader(path string) (h header) {
	if file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0); err == nil {
		_, _ = io.ReadFull(file, h[:])
		file.Close()
	}
	return h
}

func (h header) isSQLite() bool { return string(h[:16]) == "SQLite format 3\x00" }

func (h header) pageSize() int64 {
	if size := binary.BigEndian.Uint16(h[16:]); size > 1 {
		return int64(size)
	}
	return 1 << 16
}

type walState int

const (
	noWAL walState = iota
	emptyWAL
	ownWAL
	// A foreignWAL lies beside a file that is not in WAL mode, so it is from one that a backup replaced.
	// SQLite would apply it all the same.
	foreignWAL
)

func inspectWAL(file string) walState {
	h, written := readHeader(file), sizeOf(file+walSuffix) > 0
	switch inWALMode := h[modeOffset] == 2; {
	case !h.isSQLite():
		return noWAL
	case inWALMode && written:
		return ownWAL
	case inWALMode:
		return emptyWAL
	case written && binary.BigEndian.Uint32(h[68:]) == applicationID:
		return foreignWAL
	default:
		return noWAL
	}
}

func setWALAside(file string) (warning string, err error) {
	if err := checkUnused(file); err != nil {
		return "", fmt.Errorf("it was replaced while in use: %w; stop that, then use arbitru restore", err)
	}
	aside := freeName(file + ".stale")
	if err := os.Rename(file+walSuffix, aside+walSuffix); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s was left by an earlier database and would damage this one; it is now %s",
		file+walSuffix, aside+walSuffix), nil
}

// freeName adds the time to stem, and a number if a database already has that name.
func freeName(stem string) string {
	stem += time.Now().Format("-20060102-150405")
	name := stem
	for n := 2; slices.ContainsFunc(everyFile, func(suffix string) bool { return exists(name + suffix) }); n++ {
		name = fmt.Sprint(stem, "-", n)
	}
	return name
}

// followLinks finds the file beside which SQLite keeps its own, even if it is not there yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(folder, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}

func writable(file string) bool {
	return unix.Access(file, unix.W_OK) == nil && unix.Access(filepath.Dir(file), unix.W_OK) == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}
