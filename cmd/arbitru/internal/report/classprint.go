package report

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/names"
)

// ClassPrint is a fingerprint of a class, by which its feedback replaces only its own earlier feedback. It holds
// digests, not names.
type ClassPrint struct {
	// Download stands for the path that was graded.
	Download string `json:"download"`
	// Work holds for each pupil the platform's number, or else the sources. It is empty for one with neither.
	Work map[string]string `json:"work"`
	// Pages holds each pupil's file in a feedback folder.
	Pages map[string]string `json:"pages,omitempty"`
}

func digest(text string) string {
	if text == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:6])
}

func pupilKey(p *homework.Pupil) string { return digest(names.Key(p.Name) + "/" + p.ID) }

// NewClassPrint makes the fingerprint of a download, given its absolute path.
func NewClassPrint(download string, pupils []*homework.Pupil) ClassPrint {
	r := ClassPrint{Download: digest(download), Work: map[string]string{}}
	for _, p := range pupils {
		r.Work[pupilKey(p)] = digest(p.ID)
		if p.ID == "" {
			r.Work[pupilKey(p)] = digest(p.Work())
		}
	}
	return r
}

// SameClass reports whether two fingerprints are of one class. Most names must be the same, since another class may
// have taken the path. If the paths differ, most of the work must be the same too.
func (r ClassPrint) SameClass(other ClassPrint) bool {
	names, works := 0, 0
	for pupil, work := range r.Work {
		if earlier, found := other.Work[pupil]; found {
			names++
			if work != "" && work == earlier {
				works++
			}
		}
	}
	return r.Download == other.Download && names > min(len(r.Work), len(other.Work))/2 ||
		works > max(len(r.Work), len(other.Work))/2
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN ()_.-]|^[. -]`)

// pageName is the file name that a pupil's page has unless another page has taken it.
func pageName(p *homework.Pupil) string {
	return strings.ToValidUTF8(fmt.Sprintf("%.60s", unsafeInName.ReplaceAllString(p.User, "_")), "_") + ".html"
}

// NamePages gives each pupil a file in a folder that has the files present and the pages of the earlier classes.
// Pupils keep the files that their class had. It returns the classes with this one among them.
func (r ClassPrint) NamePages(pupils []*homework.Pupil, present []string, earlier []ClassPrint) ([]string, []ClassPrint) {
	r.Pages = map[string]string{}
	classes := slices.Clone(earlier)
	if same := slices.IndexFunc(classes, r.SameClass); same >= 0 {
		for pupil, name := range classes[same].Pages {
			// The record lies in a folder that others may write to.
			if strings.HasSuffix(name, ".html") && !unsafeInName.MatchString(name) {
				r.Pages[pupil] = name
			}
		}
		classes = slices.Delete(classes, same, same+1)
	}
	// Some file systems ignore letter case.
	taken := map[string]bool{}
	for _, name := range present {
		taken[strings.ToLower(name)] = true
	}
	for _, name := range r.Pages {
		taken[strings.ToLower(name)] = true
	}
	var names []string
	for _, p := range pupils {
		if r.Pages[pupilKey(p)] == "" {
			name := pageName(p)
			for n := 2; taken[strings.ToLower(name)]; n++ {
				name = fmt.Sprint(strings.TrimSuffix(pageName(p), ".html"), "-", n, ".html")
			}
			r.Pages[pupilKey(p)], taken[strings.ToLower(name)] = name, true
			// A class whose page was deleted has given up its name.
			for _, other := range classes {
				maps.DeleteFunc(other.Pages, func(_, page string) bool { return strings.EqualFold(page, name) })
			}
		}
		names = append(names, r.Pages[pupilKey(p)])
	}
	return names, append(classes, r)
}
