package web

import (
	"io"
	"mime"
	"mime/multipart"
	"path"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/bank"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/school"
	"arbitru/cmd/arbitru/internal/submitted"
	"arbitru/judge"
	"arbitru/judge/bundle"
)

// largestWork has room for the largest outputs in base64, or for a project with its compiled program.
const largestWork = submitted.Largest * 3 / 2

var errOneAtATime = i18n.Refuse(i18n.TooOften, "refusal.one_at_a_time")

// sendsMuchWork reports whether this is a submission that the usual limit on a body has no room for.
func (r *request) sendsMuchWork() bool {
	return r.ContentLength > int64(largestBody) && r.ContentLength <= int64(largestWork) &&
		slices.Contains([]string{"POST /problems/{name}", draftPattern, "POST /api/v1/submissions"}, r.Pattern)
}

// takeTurn gives each person one large transfer at a time, which bounds the memory that they can take.
func (s *Server) takeTurn(r *request) bool {
	_, busy := s.transferring.LoadOrStore(r.view.Who.ID, true)
	r.hasTurn = !busy
	return r.hasTurn
}

func (s *Server) endTurn(r *request) {
	if r.hasTurn {
		s.transferring.Delete(r.view.Who.ID)
	}
}

// chosenWork makes one source of what a pupil chose in a problem's form, if they chose anything.
func (r *request) chosenWork(p bank.Problem) (work school.Gathered, isChosen bool, err error) {
	files, err := r.chosenFiles()
	if err != nil || len(files) == 0 {
		return work, false, err
	}
	work, err = r.view.Gather(r.Context(), p.Problem, files, "")
	return work, true, err
}

// chosenFiles reads the files or the folder that a pupil chose in a problem's form.
func (r *request) chosenFiles() (files []bundle.File, err error) {
	if r.MultipartForm == nil {
		return nil, nil
	}
	for _, header := range r.MultipartForm.File["file"] {
		files = append(files, bundle.File{Name: header.Filename})
		if files[len(files)-1].Data, err = contentOf(header); err != nil {
			return nil, err
		}
	}
	for _, header := range r.MultipartForm.File["folder"] {
		// The Filename field drops the folders, so the path is read from the header. Its first folder is the one that
		// was chosen, which may have any name.
		_, parameters, _ := mime.ParseMediaType(header.Header.Get("Content-Disposition")) // it was parsed before
		_, name, within := strings.Cut(parameters["filename"], "/")
		if !within {
			name = header.Filename
		}
		// As in a folder on the server's disk, an archive that lies there is no part of the work.
		if archive.IsArchiveName(name) && len(r.MultipartForm.File["folder"]) > 1 {
			continue
		}
		files = append(files, bundle.File{Name: name})
		if files[len(files)-1].Data, err = contentOf(header); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func contentOf(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// A postedFile comes through the API, as text or as any bytes.
type postedFile struct {
	Filename, Source string
	Base64           []byte
}

func (r *request) gather(problem string, posted []postedFile, language string) (judge.Source, error) {
	p, err := r.view.Problem(r.Context(), r.in, problem)
	if err != nil {
		return judge.Source{}, err
	}
	var files []bundle.File
	for _, f := range posted {
		if f.Filename == "" || f.Source != "" && f.Base64 != nil {
			return judge.Source{}, errBadJSON
		}
		name := path.Clean(strings.ReplaceAll(f.Filename, `\`, "/"))
		files = append(files, bundle.File{Name: name, Data: append(f.Base64, f.Source...)})
	}
	work, err := r.view.Gather(r.Context(), p.Problem, files, language)
	return work.Source, err
}
