package report

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"arbitru/cmd/arbitru/internal/disk"
	"arbitru/cmd/arbitru/internal/grading"
	"arbitru/cmd/arbitru/internal/grading/homework"
)

// Feedback is where a class's pages go: a folder, or a zip.
type Feedback struct {
	Path string
	// Moodle is set if any of the work came from there.
	Zip, Moodle bool
	// Teams is set if Moodle's numbers may be groups', which some versions of Moodle read back as participants'.
	// The pages then have plain names.
	Teams bool
	// Unnumbered names those whose pages Moodle cannot take back.
	Unnumbered []string

	class ClassPrint
}

// ErrForeignZip keeps a class's feedback from replacing any other file.
var ErrForeignZip = errors.New("the file exists and is not this class's feedback")

// IsZipName reports whether feedback to path goes into a zip.
func IsZipName(path string) bool {
	info, err := os.Stat(path)
	return strings.EqualFold(filepath.Ext(path), ".zip") && (err != nil || !info.IsDir())
}

// PlanFeedback decides where each pupil's page will go. It needs no marks, so it can refuse before any judging.
func PlanFeedback(path, download string, pupils []*homework.Pupil) (Feedback, error) {
	download, err := filepath.Abs(download)
	if err != nil {
		return Feedback{}, err
	}
	f := Feedback{Path: path, Zip: IsZipName(path), class: NewClassPrint(download, pupils)}
	if _, err := os.Lstat(path); err == nil && f.Zip && !f.class.wroteZip(path) {
		return Feedback{}, ErrForeignZip
	}
	for _, p := range pupils {
		f.Moodle = f.Moodle || p.Moodle
		if !moodleTakesBack(p) {
			f.Unnumbered = append(f.Unnumbered, p.User)
		}
	}
	return f, nil
}

func pupilsOf(book grading.Gradebook) (pupils []*homework.Pupil) {
	for _, row := range book.Rows {
		pupils = append(pupils, row.Pupil)
	}
	return pupils
}

// Write writes the pages. It calls renamed for each page in a folder whose usual name was taken.
func (f Feedback) Write(pages Pages, renamed func(user, name, usual string)) error {
	if f.Zip {
		return disk.Replace(f.Path, func(w io.Writer) error { return f.writeZip(w, pages) })
	}
	entries, err := os.ReadDir(f.Path)
	if err != nil {
		return err
	}
	var present []string
	for _, entry := range entries {
		present = append(present, entry.Name())
	}
	record := filepath.Join(f.Path, ".arbitru-pages.json")
	names, classes := f.class.NamePages(pupilsOf(pages.Book), present, disk.ReadRecord[[]ClassPrint](record))
	// The record comes first, so that a run that is cut short leaves no page that it does not know.
	if err := disk.WriteRecord(record, classes); err != nil {
		return err
	}
	for i, row := range pages.Book.Rows {
		if usual := pageName(row.Pupil); names[i] != usual {
			renamed(row.User, names[i], usual)
		}
		write := func(w io.Writer) error { return pages.WriteFeedback(w, row) }
		if err := disk.Replace(filepath.Join(f.Path, names[i]), write); err != nil {
			return err
		}
	}
	return nil
}
