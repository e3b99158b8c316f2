package homework

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/judge/message"
)

// An owner is what a path says of whose file it is.
type owner struct {
	name, id string
	// certain is false if the name is only that of a loose file, which may not be a pupil's at all.
	certain bool
	whyNot  message.Text
	// rest is the path without the pupil's name: all that may tell the problem.
	rest []string
	// problem is what a pattern says it is.
	problem string
	// upload orders a pupil's uploads, where the platform numbers them.
	upload int
	// moodle is set if Moodle named the folder, and pasted if the work was typed into a platform's page.
	moodle, pasted bool
	// late is the platform's word.
	late bool
	// class is the folders of several pupils that the file lies in.
	class string
	// strangers are the names between the pupil's folder and the source that may be someone else's.
	strangers []string
}

// A layout knows how a download is arranged.
type layout struct {
	matcher matcher
	pattern *Pattern
	// top is how many folders wrap the whole class.
	top int
	// platform is set for a download from Moodle, whose other folders are not pupils.
	platform bool
	tree     *node
	decided  map[*node]bool
}

func newLayout(entries []entry, m matcher, pattern *Pattern, isSource func(name string) bool) layout {
	l := layout{matcher: m, pattern: pattern, decided: map[*node]bool{}}
	l.tree = l.newTree(entries, isSource)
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
			name := parts[len(parts)-1]
			isDocument := hasExtension(name, ".pdf", ".docx", ".csv", ".xlsx", ".html", ".md", ".orig")
			if len(parts) == l.top+1 && name != "" && !isDocument {
				return false
			}
			continue
		}
		if folder != "" && folder != parts[l.top] {
			return false
		}
		folder = parts[l.top]
		if inside := parts[l.top+1:]; !isRoutine(inside) && !isGeneric(inside[0]) {
			holdsPupils = holdsPupils || len(inside) > 1 && !l.matcher.isProblem(inside[0]) ||
				l.looseOwner(inside[len(inside)-1]).name != ""
		}
	}
	return holdsPupils && !l.matcher.isProblem(folder)
}

var generic = regexp.MustCompile(
	`(?i)^((main|src|source|sursa|program|solution|solutie|sol|test|tema|problema|untitled|readme)[ _-]?\d*)?$`)

// isGeneric reports whether a name is of the kind that says nothing of whose a file is.
func isGeneric(name string) bool {
	return generic.MatchString(browsersCopy.ReplaceAllString(stem(name), ""))
}

func (l layout) owner(e entry) owner {
	parts := strings.Split(e.path, "/")
	if l.pattern != nil {
		return l.pattern.owner(parts)
	}
	if o, found := moodleOwner(parts); found {
		return o
	}
	// An unsafe name may start anywhere, and a folder may be one of those that wrap the class.
	if l.platform || len(parts) <= l.top || slices.Contains(parts, "..") || parts[0] == "" {
		return owner{whyNot: i18n.Text("homework.no_folder"), rest: parts[len(parts)-1:]}
	}
	// Folders of a class or of a problem may come before the pupil's, in any order.
	var classes, problems []string
	parent, at := l.tree, 0
	for ; at < len(parts)-1 || e.folder && at < len(parts); at++ {
		part, n := parts[at], parent.child(parts[at])
		switch {
		case at < l.top:
		case l.matcher.isProblem(part):
			problems = append(problems, part)
		case at == l.top && classFolder.MatchString(part), l.holdsPupils(n, parent):
			if !slices.Contains(classes, n.name) && n.name != "" {
				classes = append(classes, n.name)
			}
			if len(l.matcher.named(part)) > 0 {
				problems = append(problems, part)
			}
		default:
			return l.ownerOf(parts[at:], problems, classes, e.folder)
		}
		parent = n
	}
	if e.folder {
		return owner{}
	}
	return l.ownerOf(parts[at:], problems, classes, false)
}

// ownerOf reads a path that starts at a pupil's folder or file. rest is the folders above that name problems.
func (l layout) ownerOf(parts, rest, classes []string, folder bool) owner {
	o := l.looseOwner(parts[0])
	if isFolder := (len(parts) > 1 || folder) && !isArchive(parts[0]); isFolder {
		o = owner{name: l.matcher.without(parts[0]), certain: true, rest: parts[:1]}
		if o.name == "" || len(rest) > 0 && isRoutine(append(parts[:1:1], "")) {
			o.name, o.whyNot = "", i18n.Text("homework.no_folder")
		}
	}
	o.certain = o.certain || len(parts) > 1
	if o.name == parts[0] {
		// A pupil called Split has not thereby solved it.
		o.rest = nil
	}
	o.rest, o.class = slices.Concat(rest, o.rest, parts[1:]), strings.Join(classes, " ")
	if o.id == "" {
		o.strangers = l.strangers(o.name, parts[1:])
	}
	return o
}

// looseOwner reads the name of a file that lies in no pupil's folder.
func (l layout) looseOwner(file string) owner {
	if o, found := canvasOwner(file); found {
		return o
	}
	bare := browsersCopy.ReplaceAllString(stem(file), "")
	name := l.matcher.without(bare)
	if !strings.ContainsFunc(name, unicode.IsLetter) && name != bare || isGeneric(name) {
		return owner{whyNot: i18n.Text("homework.no_owner"), rest: []string{file}}
	}
	certain := name != bare || isArchive(file) || senseOf(name) == ofPerson
	return owner{name: name, certain: certain, rest: []string{file}}
}
