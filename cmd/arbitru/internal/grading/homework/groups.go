package homework

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/names"
)

// A node is a file, a folder or a zip of the download.
type node struct {
	// name is without the extension and the problems' names.
	name string
	// problems are those that were taken out of its name.
	problems []int
	children map[string]*node
	folder   bool
	// work is set if the node is a source or an archive, or a folder with one somewhere inside.
	work bool
	// upload is set for a file or folder that Canvas or Moodle named.
	upload bool
}

// onlyFolder returns the one folder in n, if no work lies beside it. A statement or a class list may.
func (n *node) onlyFolder() (part string, only *node) {
	for name, child := range n.children {
		switch {
		case !child.folder && !child.work:
		case !child.folder, only != nil:
			return "", nil
		default:
			part, only = name, child
		}
	}
	return part, only
}

// child returns a node's child by name. A folder that holds only what editors and compilers make gives an empty node.
func (n *node) child(part string) *node { return cmp.Or(n.children[part], &node{}) }

func (l layout) newTree(entries []entry, isSource func(name string) bool) *node {
	root := &node{children: map[string]*node{}}
	for _, e := range entries {
		parts := strings.Split(e.path, "/")
		file := parts[len(parts)-1]
		if isRoutine(parts) || e.folder && isRoutine(append(parts, "")) {
			continue
		}
		at := root
		for i, part := range parts {
			if at.children[part] == nil {
				n := &node{children: map[string]*node{}, folder: e.folder || i < len(parts)-1}
				n.name, n.problems = l.bareName(part, n.folder), l.matcher.named(part)
				_, fromCanvas := canvasOwner(part)
				n.upload = fromCanvas || moodle.MatchString(part)
				at.children[part] = n
			}
			at = at.children[part]
			at.work = at.work || !e.folder && (isSource(file) || isArchive(file))
		}
	}
	return root
}

func (l layout) bareName(part string, folder bool) string {
	if !folder || isArchive(part) {
		part = stem(part)
	}
	return l.matcher.without(browsersCopy.ReplaceAllString(part, ""))
}

// contents are what a folder holds, seen through the folders named for problems or for work.
type contents struct {
	// own is set if some source there is named only for the problem or the folder, and so for no one else.
	own bool
	// others are the files and folders that may be named for someone else.
	others []*node
}

func (c *contents) add(n *node, folder string) {
	for _, child := range n.children {
		switch {
		case !child.folder && !child.work:
		case child.upload || senseOf(child.name) != ofWork && !repeats(child.name, folder):
			c.others = append(c.others, child)
		case child.folder:
			c.add(child, folder)
		default:
			c.own = true
		}
	}
}

// count counts the distinct names among the others that fit.
func (c contents) count(fits func(*node) bool) int {
	seen := map[string]bool{}
	for _, n := range c.others {
		if fits(n) {
			seen[names.Key(n.name)] = true
		}
	}
	return len(seen)
}

// holdsPupils tells a class's folder or zip from a pupil's, by its name and what it holds, never by its neighbours.
func (l layout) holdsPupils(n *node) bool {
	if _, known := l.decided[n]; !known {
		l.decided[n] = n.folder && !n.upload && l.decide(n)
	}
	return l.decided[n]
}

func anyNode(*node) bool          { return true }
func isPerson(n *node) bool       { return senseOf(n.name) == ofPerson }
func isUpload(n *node) bool       { return n.upload }
func isFolderOfWork(n *node) bool { return n.folder && n.work }

func (l layout) decide(n *node) bool {
	var c contents
	c.add(n, n.name)
	all, persons := c.count(anyNode), c.count(isPerson)
	fullNames := c.count(func(n *node) bool { return isFullPerson(n.name) })
	uploads := c.count(isUpload)
	if uploads > 1 || uploads == 1 && !isPerson(n) {
		return true
	}
	switch senseOf(n.name) {
	case ofClass:
		return persons > 0 || all > 1 || all == 1 && !c.own
	case ofPerson:
		// It may be the teacher's or the school's name.
		classes := c.count(func(n *node) bool { return len(n.children) > 1 && l.holdsPupils(n) })
		return !c.own && (fullNames > 1 || classes > 0 && all == classes && holdsPersons(c.others))
	case ofWork:
		// A name such as "tema" describes work, and is never a pupil's.
		return persons > 0 || c.count(isFolderOfWork) > 0 || all > 0 && !c.own
	default:
		mayBePupil := looksLikeFullName(n.name) && c.count(func(n *node) bool { return looksLikeFullName(n.name) }) < 2
		if persons > 1 || c.own {
			return persons > 1
		}
		return fullNames > 0 || c.count(l.holdsPupils) > 0 || !mayBePupil && (persons > 0 || c.solveAlike())
	}
}

// crowd is how many other people's names, on sources for one problem, show that a folder is not one pupil's.
const crowd = 5

// wrapsClass reports whether a folder that holds the whole download is not a pupil's own. Besides a class,
// it may be a folder that could not pass for one pupil's if others lay beside it.
func (l layout) wrapsClass(part string, n *node, download string) bool {
	switch {
	case n.upload, l.matcher.isProblem(part):
		return false
	case l.holdsPupils(n), submittedFolder.MatchString(plain(part)):
		return true
	}
	var c contents
	c.add(n, n.name)
	problems := len(l.matcher.problems)
	switch {
	case isPerson(n):
		return !c.own && (c.count(isPerson) > 1 || c.count(isFolderOfWork) >= crowd*problems)
	case c.own:
		return c.solveAlike() || c.count(isFolderOfWork) >= crowd*problems
	default:
		zipped := names.Key(part) == names.Key(download) && len(c.others) > 0
		// "xy_sum.c" and "zw_max.c" are two pupils', where "xy/sum.c" and "zw/max.c" may be one's two projects.
		signed := c.count(func(n *node) bool { return len(n.problems) > 0 && !n.folder })
		return zipped || signed > 1 || c.count(anyNode) > problems || c.solveAlike()
	}
}

func holdsPersons(folders []*node) bool {
	var c contents
	for _, folder := range folders {
		c.add(folder, folder.name)
	}
	return c.count(isPerson) > 1
}

// solveAlike reports whether two of the folders each hold a source that is named for the same problem.
// A pupil's own projects are for different problems.
func (c contents) solveAlike() bool {
	solver := map[int]string{}
	for _, n := range c.others {
		for _, problem := range problemsIn(n) {
			if earlier, found := solver[problem]; found && earlier != names.Key(n.name) {
				return true
			}
			solver[problem] = names.Key(n.name)
		}
	}
	return false
}

func problemsIn(n *node) (problems []int) {
	for _, child := range n.children {
		if child.work {
			problems = slices.Concat(problems, child.problems, problemsIn(child))
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// strangers returns the names on a path within a pupil's folder that may be someone else's.
func (l layout) strangers(pupil string, parts []string) (names []string) {
	for i, part := range parts {
		if name := l.bareName(part, i < len(parts)-1); senseOf(name) != ofWork && !repeats(name, pupil) {
			names = append(names, name)
		}
	}
	return names
}

// rivals returns the paths of sources for one problem that may be different pupils', or nil.
// The folder was not plainly a class, so to take the best of them would be a guess.
func rivals(pupil string, attempts []Attempt) (paths []string) {
	seen, strangers, fullNames, person := map[string]bool{}, 0, 0, false
	for _, attempt := range attempts {
		key := names.Key(strings.Join(attempt.strangers, " "))
		if seen[key] {
			continue
		}
		seen[key] = true
		paths = append(paths, attempt.Path)
		if key != "" {
			strangers++
		}
		if slices.ContainsFunc(attempt.strangers, looksLikeFullName) {
			fullNames++
		}
		for _, name := range attempt.strangers {
			person = person || senseOf(name) == ofPerson
		}
	}
	tooMany := strangers >= crowd || strangers > 1 && senseOf(pupil) != ofPerson
	if len(paths) > 1 && (person || fullNames > 1 || tooMany) {
		return paths
	}
	return nil
}

// rivalCodes returns the paths of two sources that only a number tells apart, where that may be a pupil's code.
// Canvas never gives one pupil two files of one name.
func rivalCodes(attempts []Attempt) []string {
	seen := map[string]string{}
	for _, attempt := range attempts {
		if !attempt.mayBeCode {
			continue
		}
		name := stem(attempt.File)
		if earlier, found := seen[name]; found {
			return []string{earlier, attempt.Path}
		}
		seen[name] = attempt.Path
	}
	return nil
}
