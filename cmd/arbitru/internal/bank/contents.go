package bank

import (
	"archive/zip"
	"io"
	"io/fs"
	"time"

	"arbitru/problems/units"
)

// File is one of a problem's.
type File struct {
	Path string
	Size units.Bytes
}

// Contents lists a problem's files.
func (p Problem) Contents() ([]File, error) {
	names, err := listFiles(p.FS)
	files := make([]File, len(names))
	for i := 0; err == nil && i < len(names); i++ {
		var info fs.FileInfo
		if info, err = fs.Stat(p.FS, names[i]); err == nil {
			files[i] = File{names[i], units.Bytes(info.Size())}
		}
	}
	return files, err
}

// Zip writes a problem's folder, which the commands and an upload both read.
func (p Problem) Zip(to io.Writer) error {
	names, err := listFiles(p.FS)
	packed := zip.NewWriter(to)
	for i := 0; err == nil && i < len(names); i++ {
		err = p.pack(packed, names[i])
	}
	if err != nil {
		return err
	}
	return packed.Close()
}

func (p Problem) pack(packed *zip.Writer, name string) error {
	file, err := p.FS.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	header := zip.FileHeader{Name: p.Name + "/" + name, Method: zip.Deflate, Modified: time.Now()}
	entry, err := packed.CreateHeader(&header)
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
