package report

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"arbitru/cmd/arbitru/internal/grading/homework"
)

// moodleTakesBack reports whether Moodle can tell whose a page is. The default group has no number to tell by.
func moodleTakesBack(p *homework.Pupil) bool { return p.Moodle && p.ID != "" }

// writeZip puts each page in a folder named as in Moodle's download, whose number Moodle reads back.
// Other pages get plain names. The zip's comment holds the print of the class.
func (f Feedback) writeZip(w io.Writer, p Pages) error {
	names, _ := f.class.NamePages(pupilsOf(p.Book), nil, nil)
	packed := zip.NewWriter(w)
	for i, row := range p.Book.Rows {
		if moodleTakesBack(row.Pupil) && !f.Teams {
			// Moodle splits the name at underscores.
			name := strings.ReplaceAll(unsafeInName.ReplaceAllString(row.Pupil.Name, " "), "_", " ")
			names[i] = fmt.Sprintf("%.60s_%s_assignsubmission_file/feedback.html", name, row.Pupil.ID)
		}
		page, err := packed.CreateHeader(&zip.FileHeader{Name: names[i], Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return err
		}
		if err := p.WriteFeedback(page, row); err != nil {
			return err
		}
	}
	comment, err := json.Marshal(f.class.sample())
	if err != nil {
		return err
	}
	if err := packed.SetComment(string(comment)); err != nil {
		return err
	}
	return packed.Close()
}

// sample returns as much of a class's fingerprint as fits in a zip's comment.
func (r ClassPrint) sample() ClassPrint {
	const mostPupils = 2500
	pupils := slices.Sorted(maps.Keys(r.Work))
	r.Work = maps.Clone(r.Work)
	for _, pupil := range pupils[min(len(pupils), mostPupils):] {
		delete(r.Work, pupil)
	}
	return r
}

// wroteZip reports whether the file at path is this class's feedback.
func (r ClassPrint) wroteZip(path string) bool {
	packed, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer packed.Close()
	var earlier ClassPrint
	return json.Unmarshal([]byte(packed.Comment), &earlier) == nil && r.sample().SameClass(earlier)
}
