package worksheet

import (
	"bytes"
	"maps"
	"path/filepath"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/grading"
)

// FillFile puts the marks into the file at path, which was parsed from original, and keeps that as path.orig.
func (w *Worksheet) FillFile(path string, original []byte, book grading.Gradebook) (Filling, error) {
	record := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".arbitru.json")
	unsigned := disk.ReadRecord[map[string]string](record)
	filling := fillMarks(w, book, unsigned)
	data, err := w.Bytes()
	if err == nil && !bytes.Equal(data, original) {
		if err = disk.Keep(path+".orig", original); err == nil {
			err = disk.Replace(path, disk.CopyOf(bytes.NewReader(data)))
		}
	}
	if err == nil && !maps.Equal(filling.Unsigned, unsigned) {
		err = disk.WriteRecord(record, filling.Unsigned)
	}
	return filling, err
}
