package homework

import (
	"slices"
	"strings"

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
	// late is set if the platform says that the work is late.
	late bool
	// class is the folders of several pupils that the file lies in.
	class string
	// strangers are the names between the pupil's folder and the source that may be someone else's.
	strangers []string
	// mayBeCode is set if what looks like Canvas's two numbers may be a contestant's code, as in "BV_5_103_sum.c".
	mayBeCode bool
	task      task
}

// A layout knows how a download is arranged.
type layout struct {
	matcher matcher
	pattern *Pattern
	// wrappers are the folders that hold the whole class, from the outermost. They are in no pupil's name.
	wrappers []string
	tree     *node
	decided  map[*node]bool
}

// newLayout works out how a download is arranged. It needs the download's name, as the folder that was zipped often has
// the same.
func newLayout(name string, entries []entry, m matcher, pattern *Pattern, isSource func(name string) bool) layout {
	l := layout{matcher: m, pattern: pattern, decided: map[*node]bool{}}
	l.tree = l.newTree(entries, isSource)
	for at := l.tree; ; {
		part, only := at.onlyFolder()
		if only == nil || !l.wrapsClass(part, only, name) {
			return l
		}
		l.wrappers, at = append(l.wrappers, part), only
	}
}

// wrappingClass returns the wrapper that is named like a class, if one is.
func (l layout) wrappingClass() string {
	for _, part := range slices.Backward(l.wrappers) {
		if name := l.bareName(part, true); classFolder.MatchString(name) || classCode.MatchString(name) {
			return name
		}
	}
	return ""
}

// owner says whose a file is. Each platform's names are read in a file of its own: Moodle's folders are tried here,
// Canvas's and Google Classroom's files by looseOwner, and the folders of Microsoft Teams by above and readTask.
func (l layout) owner(e entry) owner {
	parts := strings.Split(e.path, "/")
	if l.pattern != nil {
		return l.pattern.owner(parts)
	}
	if o, found := moodleOwner(parts); found {
		return o
	}
	// An unsafe name may start anywhere.
	if slices.Contains(parts, "..") || parts[0] == "" {
		return owner{whyNot: i18n.Text("homework.no_folder"), rest: parts[len(parts)-1:]}
	}
	folders := parts
	if !e.folder {
		folders = parts[:len(parts)-1]
	}
	above := l.above(folders)
	switch {
	case above.working:
		return owner{whyNot: i18n.Text("homework.working_file"), rest: parts[len(parts)-1:]}
	case above.count == len(parts):
		return owner{}
	}
	own := parts[above.count:]
	o := l.ownerOf(own, above.problems, above.classes, e.folder)
	o.task = above.task
	if o.id == "" {
		o.readTask(own[1:], above.submitted)
	}
	return o
}

// outerFolders are those that come before a pupil's own folder or file.
type outerFolders struct {
	count             int
	classes, problems []string
	task              task
	// submitted and working say which of the two folders of Teams is among them.
	submitted, working bool
}

// above reads the folders of a class, of a problem or of an assignment, which may come in any order.
func (l layout) above(folders []string) (outer outerFolders) {
	n := l.tree
	for at, part := range folders {
		n = n.child(part)
		wraps := at < len(l.wrappers) && part == l.wrappers[at]
		// A folder at the top that is named like a class is one, whatever it holds.
		namedAsClass := at == len(l.wrappers) && classFolder.MatchString(part)
		switch {
		case workingFolder.MatchString(plain(part)):
			outer.working = true
		case submittedFolder.MatchString(plain(part)):
			outer.submitted = true
		case l.matcher.isProblem(part):
			outer.problems = append(outer.problems, part)
		case !wraps && !l.holdsPupils(n) && !namedAsClass:
			return outer
		case len(l.matcher.named(part)) > 0:
			outer.problems = append(outer.problems, part)
			fallthrough
		default:
			isTask := numberedTask.MatchString(plain(n.name))
			if isTask {
				outer.task = task{folder: part, shared: true}
			}
			if !wraps && !isTask && n.name != "" && !slices.Contains(outer.classes, n.name) {
				outer.classes = append(outer.classes, n.name)
			}
		}
		outer.count++
	}
	return outer
}

// ownerOf reads a path that starts at a pupil's folder or file. rest is the folders above that name problems.
func (l layout) ownerOf(parts, rest, classes []string, folder bool) owner {
	o := l.looseOwner(parts[0])
	if isFolder := (len(parts) > 1 || folder) && !isArchive(parts[0]); isFolder {
		o = owner{name: l.matcher.without(parts[0]), certain: true, rest: parts[:1]}
		madeByTools := len(rest) > 0 && isRoutine([]string{parts[0], ""})
		if o.name == "" || madeByTools {
			o.name, o.whyNot = "", i18n.Text("homework.no_folder")
		}
	}
	o.certain = o.certain || len(parts) > 1
	if o.name == parts[0] {
		// The pupil's own name is no evidence of the problem, though a pupil may be called Split.
		o.rest = nil
	}
	o.rest, o.class = slices.Concat(rest, o.rest, parts[1:]), strings.Join(classes, " ")
	if o.id == "" {
		o.strangers = l.strangers(o.name, parts[1:])
	}
	return o
}
