package disk

import (
	"errors"

	"golang.org/x/sys/unix"

	"arbitru/problems/units"
)

// sharedKinds are the filesystems that other machines may have mounted too, by the number that statfs gives.
var sharedKinds = map[uint32]string{
	unix.NFS_SUPER_MAGIC: "NFS", unix.SMB_SUPER_MAGIC: "SMB", unix.SMB2_SUPER_MAGIC: "SMB",
	unix.CIFS_SUPER_MAGIC: "SMB",
	unix.V9FS_MAGIC:       "9p", unix.AFS_SUPER_MAGIC: "AFS", unix.AFS_FS_MAGIC: "AFS", unix.CEPH_SUPER_MAGIC: "Ceph",
	unix.CODA_SUPER_MAGIC: "Coda", unix.NCP_SUPER_MAGIC: "NCP", unix.OCFS2_SUPER_MAGIC: "OCFS2",
	// FUSE does not say what is behind it: sshfs, virtiofs, GlusterFS or a local disk.
	unix.FUSE_SUPER_MAGIC: "FUSE",
	0x786f4256:            "vboxsf", 0xbacbacbc: "vmhgfs", 0x7c7c6673: "prl_fs", 0x53464846: "WSL",
	0x01161970: "GFS2", 0x0bd00bd0: "Lustre", 0x47504653: "GPFS", 0x19830326: "BeeGFS", 0x20030528: "OrangeFS",
}

// Network names the network filesystem that holds path, or returns "" for a local one.
func Network(path string) string {
	var filesystem unix.Statfs_t
	if unix.Statfs(path, &filesystem) != nil {
		return ""
	}
	return sharedKinds[uint32(filesystem.Type)]
}

// Free gives the room that is left on the disk that holds folder, if the filesystem tells.
func Free(folder string) (room units.Bytes, known bool) {
	var filesystem unix.Statfs_t
	if unix.Statfs(folder, &filesystem) != nil || filesystem.Blocks == 0 {
		return 0, false
	}
	return units.Bytes(filesystem.Bavail) * units.Bytes(filesystem.Bsize), true
}

// Full reports whether folder has no room left, or so little that a source or a test may not fit.
func Full(folder string) bool {
	const least, plenty = 256 << 10, 64 << 20
	var filesystem unix.Statfs_t
	if unix.Statfs(folder, &filesystem) == nil && filesystem.Blocks > 0 {
		block := uint64(filesystem.Bsize)
		if filesystem.Bavail*block < min(plenty, filesystem.Blocks*block/20) {
			return true
		}
	}
	// Only a write finds a quota, and on NFS only closing the file reports it.
	file, err := Scratch(folder)
	if err == nil {
		_, err = file.Write(make([]byte, least))
		err = errors.Join(err, file.Close())
	}
	return errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.EDQUOT)
}
