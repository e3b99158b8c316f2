package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/problems/units"
)

// What is stored on the data disk stays in these places in every later version.
const (
	dataLabel    = "arbitru-data"
	dataFolder   = "/data"
	settingsFile = dataFolder + "/machine.json"
	schoolFolder = dataFolder + "/school"
	database     = schoolFolder + "/arbitru.db"
	cacheFolder  = dataFolder + "/cache"
	tempFolder   = dataFolder + "/tmp"
	// serverUser is both the user's number and its group's.
	serverUser = 1000
)

// smallestDisk has room for the cache, and for a school's database with its backups.
const smallestDisk = 8 * units.GiB

var (
	errNoDisk       = i18n.Refuse(i18n.NotFound, "machine.disk.missing", "size", smallestDisk)
	errSeveralDisks = i18n.Refuse(i18n.Conflict, "machine.disk.several")
	errForeignDisk  = i18n.Refuse(i18n.Conflict, "machine.disk.foreign")
	errDamagedDisk  = i18n.Refuse(i18n.Failed, "machine.disk.damaged")
)

// isDamage reports whether trying again would only repeat a long check.
func isDamage(err error) bool { return errors.Is(err, errDamagedDisk) }

// A disk is as lsblk describes it.
type disk struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	Size  int64  `json:"size"`
	Label string `json:"label"`
	// Filesystem is iso9660 for the system, wherever that is attached.
	Filesystem string `json:"fstype"`
}

// mountData never writes to a disk that holds something else.
func mountData() error {
	if run("mountpoint", "--quiet", dataFolder) == nil {
		return nil
	}
	data, err := findDisk()
	if err != nil {
		return err
	}
	if data.Label != dataLabel {
		err = run("mkfs.ext4", "-q", "-m", "0", "-L", dataLabel, data.Path)
	} else {
		err = checkDisk(data, onlySafeRepairs)
	}
	if err != nil {
		return err
	}
	if err := run("mount", "-t", "ext4", "-o", "nosuid,nodev,errors=remount-ro", data.Path, dataFolder); err != nil {
		return err
	}
	// A disk that was enlarged is used whole. If that fails, it is still as good as it was.
	_ = run("resize2fs", data.Path)
	return makeFolders()
}

func findDisk() (disk, error) {
	// A disk that is still being found could be the school's.
	if err := run("udevadm", "settle"); err != nil {
		return disk{}, err
	}
	printed, err := output("lsblk", "--json", "--bytes", "--nodeps", "--output", "PATH,TYPE,SIZE,LABEL,FSTYPE")
	if err != nil {
		return disk{}, err
	}
	var listed struct {
		Disks []disk `json:"blockdevices"`
	}
	if err := json.Unmarshal([]byte(printed), &listed); err != nil {
		return disk{}, err
	}
	return chooseDisk(listed.Disks, isBlank)
}

// chooseDisk gives the school's disk, or else a blank one that can become it. Beside a disk that it cannot read, it
// takes no blank one: that could be the school's, damaged, and the school would seem to have vanished.
func chooseDisk(disks []disk, isBlank func(path string) bool) (disk, error) {
	var ours, blank, foreign []disk
	for _, d := range disks {
		switch {
		case d.Type != "disk" || d.Filesystem == "iso9660" || d.Size < int64(units.GiB):
			// These are the system, and such things as a floppy drive.
		case d.Label == dataLabel:
			ours = append(ours, d)
		case d.Filesystem != "" || !isBlank(d.Path):
			foreign = append(foreign, d)
		case d.Size >= int64(smallestDisk):
			blank = append(blank, d)
		}
	}
	switch {
	case len(ours) == 1:
		return ours[0], nil
	case len(ours) > 1:
		return disk{}, errSeveralDisks
	case len(foreign) > 0:
		return disk{}, errForeignDisk
	case len(blank) == 0:
		return disk{}, errNoDisk
	default:
		return blank[0], nil
	}
}

// isBlank reads past the places where a partition table or a filesystem begins, and past the first spare copy of
// ext4's superblock, which is at 128 MiB.
func isBlank(path string) bool {
	const looked = 129
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	read, zeros := make([]byte, units.MiB), make([]byte, units.MiB)
	for range looked {
		if _, err := io.ReadFull(file, read); err != nil || !bytes.Equal(read, zeros) {
			return false
		}
	}
	return true
}

// These are options of e2fsck. A safe repair can lose nothing: it finishes the journal after a power cut, for instance.
const onlySafeRepairs, everyRepair = "-p", "-fy"

func checkDisk(data disk, repairs string) error {
	const uncorrected = 4
	err := run("e2fsck", repairs, data.Path)
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case !exited:
		return err
	case exit.ExitCode() < uncorrected:
		return nil
	default:
		return errDamagedDisk
	}
}

func makeFolders() error {
	if err := os.RemoveAll(tempFolder); err != nil {
		return err
	}
	for _, folder := range []string{schoolFolder, cacheFolder, tempFolder} {
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.Chown(folder, serverUser, serverUser)); err != nil {
			return err
		}
	}
	unix.Sync()
	return nil
}
