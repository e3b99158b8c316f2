package web

import (
	"os"

	"arbitru/cmd/arbitru/internal/disk"
)

// fullDisks names the folders that have no room.
type fullDisks struct {
	Database string
	Judge    []string
}

// fullDisks asks the disks each time, so the warning needs nothing stored and goes once there is room.
func (s *Server) fullDisks() (full fullDisks) {
	if folder := s.school.Store.Folder(); disk.Full(folder) {
		full.Database = folder
	}
	for _, folder := range []string{s.config.Cache, os.TempDir()} {
		if folder != "" && disk.Full(folder) {
			full.Judge = append(full.Judge, folder)
		}
	}
	return full
}
