package homework

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/school/names"
)

// A node is a file, a folder or a zip of the download.
type node struct {
	// name is without the extension and the problems' names.
	name     string
	children map[string]*node
	folder   bool
	// work is set for a source or an archive, and for the folders above one.
	work bool
	// upload is set for a file that Canvas named.
	upload bool
}

// child is an empty node for a folder that holds only what editors and compilers make.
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
				n.name = l.bareName(part, n.folder)
				_, n.upload = canvasOwner(part)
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
	// own is set if a source there bears no name but the problem's, or the folder's.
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

// holdsPupils tells a class's folder or zip from a pupil's. One with a single pupil is a class if it lies beside one.
func (l layout) holdsPupils(n, parent *node) bool {
	if l.plainlyHoldsPupils(n) {
		return true
	}
	if !n.folder || senseOf(n.name) == ofPerson {
		return false
	}
	var c contents
	if c.add(n, n.name); c.own || c.count(func(n *node) bool { return senseOf(n.name) == ofPerson }) == 0 {
		return false
	}
	for _, sibling := range parent.children {
		if l.plainlyHoldsPupils(sibling) {
			return true
		}
	}
	return false
}

func (l layout) plainlyHoldsPupils(n *node) bool {
	if _, known := l.decided[n]; !known {
		l.decided[n] = n.folder && !n.upload && l.decide(n)
	}
	return l.decided[n]
}

func (l layout) decide(n *node) bool {
	var c contents
	c.add(n, n.name)
	all := c.count(func(*node) bool { return true })
	persons := c.count(func(n *node) bool { return senseOf(n.name) == ofPerson })
	fullNames := c.count(func(n *node) bool { return senseOf(n.name) == ofPerson && len(wordsOf(n.name)) > 1 })
	if c.count(func(n *node) bool { return n.upload }) > 1 {
		return true
	}
	switch senseOf(n.name) {
	case ofClass:
		return persons > 0 || all > 1 || all == 1 && !c.own
	case ofPerson:
		// It may be the teacher's or the school's name.
		classes := c.count(func(n *node) bool { return len(n.children) > 1 && l.plainlyHoldsPupils(n) })
		return !c.own && (fullNames > 1 || classes > 0 && all == classes && holdsPersons(c.others))
	default:
		mayBePupil := looksLikeFullName(n.name) && c.count(func(n *node) bool { return looksLikeFullName(n.name) }) < 2
		return persons > 1 || !c.own && (c.count(l.plainlyHoldsPupils) > 0 || !mayBePupil && l.solveAlike(c))
	}
}

func holdsPersons(folders []*node) bool {
	var c contents
	for _, folder := range folders {
		c.add(folder, folder.name)
	}
	return c.count(func(n *node) bool { return senseOf(n.name) == ofPerson }) > 1
}

// solveAlike reports whether two of the folders each hold a source that is named for the same problem.
// A pupil's own projects are for different problems.
func (l layout) solveAlike(c contents) bool {
	solver := map[int]string{}
	for _, n := range c.others {
		for _, problem := range l.problemsIn(n) {
			if earlier, found := solver[problem]; found && earlier != names.Key(n.name) {
				return true
			}
			solver[problem] = names.Key(n.name)
		}
	}
	return false
}

func (l layout) problemsIn(n *node) (problems []int) {
	for part, child := range n.children {
		if child.work {
			problems = slices.Concat(problems, l.matcher.named(part), l.problemsIn(child))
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
		if seen[key], paths = true, append(paths, attempt.Path); key != "" {
			strangers++
		}
		if slices.ContainsFunc(attempt.strangers, looksLikeFullName) {
			fullNames++
		}
		for _, name := range attempt.strangers {
			person = person || senseOf(name) == ofPerson
		}
	}
	if len(paths) > 1 && (person || fullNames > 1 || strangers > 1 && senseOf(pupil) != ofPerson) {
		return paths
	}
	return nil
}
