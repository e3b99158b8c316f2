package school

import (
	"archive/zip"
	"cmp"
	"context"
	"io"

	"arbitru/judge"
	"arbitru/problems"
)

// WriteTests gives a teacher a zip of a problem's inputs and answers, named as gen names them.
func (v View) WriteTests(ctx context.Context, p *problems.Problem, to io.Writer) error {
	if !v.Who.Teacher {
		return ErrNotFound
	}
	bench := v.school.Judge.Local.Workbench(p)
	defer bench.Close()
	packed := zip.NewWriter(to)
	for _, test := range p.Tests(p.Seed) {
		stem := cmp.Or(test.Stem, test.Name+"-"+p.Name)
		if err := v.packTest(ctx, packed, bench, test, stem); err != nil {
			return err
		}
	}
	return packed.Close()
}

func (v View) packTest(
	ctx context.Context, packed *zip.Writer, bench *judge.Workbench, test problems.Test, stem string,
) error {
	files, err := bench.Files(ctx, test)
	if err != nil {
		return err
	}
	defer files.Close()
	pack := func(name string, content *io.SectionReader) error {
		entry, err := packed.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: v.Now})
		if err == nil {
			_, err = io.Copy(entry, io.NewSectionReader(content, 0, content.Size()))
		}
		return err
	}
	if err := pack(stem+".in", files.Input); err != nil {
		return err
	}
	return pack(stem+".ok", files.Answer)
}
