package class

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// An owner is what a path says of whose file it is.
type owner struct {
	name, id string
	// certain is false if the name is only that of a loose file, which may not be a pupil's at all.
	certain bool
	whyNot  string
	// rest is the path without the pupil's name: all that may tell the problem.
	rest []string
	// problem is what a pattern says it is.
	problem string
	// upload orders a pupil's uploads, where the platform numbers them.
	upload int
}

var (
	moodle = regexp.MustCompile(`^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$`)
	canvas = regexp.MustCompile(`^([^_]+)_(?:(?i:late)_)?(\d{2,})_(\d{2,15})_(.+)$`)
)

// A layout knows how a download is arranged.
type layout struct {
	matcher matcher
	pattern *Pattern
	// top is how many folders wrap the whole class.
	top int
	// platform is set for a download from Moodle, whose other folders are not pupils.
	platform bool
}

func newLayout(entries []entry, m matcher, pattern *Pattern) layout {
	l := layout{matcher: m, pattern: pattern}
	var paths [][]string
	for _, e := range entries {
		parts := strings.Split(e.path, "/")
		l.platform = l.platform || slices.ContainsFunc(parts, moodle.MatchString)
		if e.folder {
			parts = append(parts, "")
		}
		paths = append(paths, parts)
	}
	for l.wrapsClass(paths) {
		l.top++
	}
	return l
}

// wrapsClass reports whether the next folder holds everything and is not itself a pupil's or a problem's.
// A statement or a class list may lie beside it.
func (l layout) wrapsClass(paths [][]string) bool {
	folder, holdsPupils := "", false
	for _, parts := range paths {
		if len(parts) <= l.top+1 {
			if name := parts[len(parts)-1]; len(parts) == l.top+1 && name != "" && !hasExtension(name, ".pdf", ".docx", ".csv", ".xlsx", ".html", ".md", ".orig") {
				return false
			}
			continue
		}
		if folder != "" && folder != parts[l.top] {
			return false
		}
		folder = parts[l.top]
		if inside := parts[l.top+1:]; !isRoutine(inside) && !isGeneric(inside[0]) {
			holdsPupils = holdsPupils || len(inside) > 1 && !l.matcher.isProblem(inside[0]) || l.looseOwner(inside[len(inside)-1]).name != ""
		}
	}
	return holdsPupils && !l.matcher.isProblem(folder)
}

var generic = regexp.MustCompile(`(?i)^((main|src|source|sursa|program|solution|solutie|sol|test|tema|problema|untitled|readme)[ _-]?\d*)?$`)

// isGeneric reports whether a name is of the kind that says nothing of whose a file is.
func isGeneric(name string) bool {
	return generic.MatchString(browsersCopy.ReplaceAllString(stem(name), ""))
}

func (l layout) owner(e entry) owner {
	parts := strings.Split(e.path, "/")
	if l.pattern != nil {
		return l.pattern.owner(parts)
	}
	for i, part := range parts {
		if match := moodle.FindStringSubmatch(part); match != nil {
			return owner{name: match[1], id: match[2], certain: true, rest: append([]string{match[3]}, parts[i+1:]...)}
		}
	}
	// An unsafe name may start anywhere, and a folder may be one of those that wrap the class.
	if l.platform || len(parts) <= l.top || slices.Contains(parts, "..") || parts[0] == "" {
		return owner{whyNot: "it lies in no pupil's folder", rest: parts[len(parts)-1:]}
	}
	if parts = parts[l.top:]; len(parts) > 1 && classFolder.MatchString(parts[0]) {
		o := l.ownerOf(parts[1:], e.folder)
		if o.name != "" {
			o.name += " (" + parts[0] + ")"
		}
		return o
	}
	return l.ownerOf(parts, e.folder)
}

// classFolder is a name such as "5A", "clasa 9 B" or "a XI-a C".
var classFolder = regexp.MustCompile(`^(?:(?i:clasa|class)[ _-]?)?(?:a )?(?:\d{1,2}(?:-a)?[ _-]?|[IVX]{1,4}(?:-a)?[ _-])[A-Za-z]$`)

func (l layout) ownerOf(parts []string, folder bool) owner {
	// Folders named for a problem may come before the pupils'.
	var rest []string
	for len(parts) > 1 && l.matcher.isProblem(parts[0]) {
		rest, parts = append(rest, parts[0]), parts[1:]
	}
	if folder && l.matcher.isProblem(parts[0]) {
		return owner{}
	}
	o := l.looseOwner(parts[0])
	if isFolder := (len(parts) > 1 || folder) && !hasExtension(parts[0], ".zip"); isFolder {
		o = owner{name: l.matcher.without(parts[0]), certain: true, rest: parts[:1]}
		if o.name == "" || len(rest) > 0 && isRoutine(append(parts[:1:1], "")) {
			o.name, o.whyNot = "", "it lies in no pupil's folder"
		}
	}
	o.certain = o.certain || len(parts) > 1
	if o.name == parts[0] {
		// A pupil called Split has not thereby solved it.
		o.rest = nil
	}
	o.rest = slices.Concat(rest, o.rest, parts[1:])
	return o
}

// looseOwner reads the name of a file that lies in no pupil's folder.
func (l layout) looseOwner(file string) owner {
	if match := canvas.FindStringSubmatch(file); match != nil {
		upload, _ := strconv.Atoi(match[3]) // the pattern admits only digits
		return owner{name: match[1], id: match[2], certain: true, rest: []string{match[4]}, upload: upload}
	}
	bare := browsersCopy.ReplaceAllString(stem(file), "")
	name := l.matcher.without(bare)
	if !strings.ContainsFunc(name, unicode.IsLetter) && name != bare || isGeneric(name) {
		return owner{whyNot: "its name and folder do not say whose it is", rest: []string{file}}
	}
	return owner{name: name, certain: name != bare || isOtherArchive(file) || hasExtension(file, ".zip"), rest: []string{file}}
}
