package problemset

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/formats/incoming"
)

// fold drops what differs between two spellings of a name: letter case and accents.
func fold(name string) string {
	var folded []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(name, "/", " ")) {
		folded = append(folded, incoming.Slug(word))
	}
	return strings.ToLower(strings.Join(folded, "-"))
}

// mentioned returns the names that a file's or folder's name holds. A short one must be a word of it,
// and one that lies within another does not count.
func mentioned(part string, names []string) (found []string) {
	const longEnough = 5
	part = "-" + fold(part) + "-"
	for _, name := range names {
		for at := 1; name != "" && at+len(name) < len(part); at++ {
			isWord := !unicode.IsLetter(rune(part[at-1])) && !unicode.IsLetter(rune(part[at+len(name)]))
			if strings.HasPrefix(part[at:], name) && (isWord || len(name) >= longEnough) {
				found = append(found, name)
				break
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(name string) bool {
		return slices.ContainsFunc(found, func(longer string) bool {
			return longer != name && strings.Contains(longer, name)
		})
	})
}

func isUnder(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}

// upwards lists a path and the folders above it, up to ".".
func upwards(name string) []string {
	if name == "." {
		return []string{name}
	}
	return append([]string{name}, upwards(path.Dir(name))...)
}

// name finds what the statement and the sources call a set, whose tests may be 1.in, or 0-pl.in for pluricex.
func (y *Year) name(s *set, all []*set) {
	s.name = cmp.Or(s.own, s.nearest)
	if slices.Contains(y.known, s.own) {
		return
	}
	free := slices.DeleteFunc(slices.Clone(y.known), func(name string) bool {
		return slices.ContainsFunc(all, func(other *set) bool { return other.own == name })
	})
	found := ""
	for _, each := range s.withCopies() {
		found = cmp.Or(found, y.nameAround(s, each.folder, all, free))
	}
	if found == "" && s.own != "" {
		longer := slices.DeleteFunc(free, func(name string) bool { return !strings.HasPrefix(name, s.own) })
		found = only(longer)
		s.isGuess = found != ""
	}
	if strings.HasPrefix(found, s.own) {
		s.name = cmp.Or(found, s.name)
	} else if found != "" {
		s.alias, s.isGuess = found, true
	}
}

// nameAround looks at each folder above the tests: its name, and then, if no other problem's tests
// are in it, its scripts, statements and sources.
func (y *Year) nameAround(s *set, from string, all []*set, free []string) string {
	for _, folder := range upwards(from) {
		names := free
		if s.own == "" {
			names = y.known // two classes may have a problem of the same name
		}
		if name := only(mentioned(path.Base(folder), names)); name != "" {
			return name
		}
		if slices.ContainsFunc(all, func(other *set) bool { return other != s && other.isUnder(folder) }) {
			continue
		}
		var inside []string
		for _, d := range y.papers {
			if isUnder(d.file.Name, folder) && (d.kind == script || d.kind == source || d.isStatement) {
				inside = append(inside, d.names...)
			}
		}
		if name := only(inside); name != "" && (s.own == "" || slices.Contains(free, name)) {
			return name
		}
	}
	return ""
}

// nameTheLast joins the only tests that lack a statement and sources with the only problem that lacks tests.
func (y *Year) nameTheLast(all []*set) {
	nameless := slices.DeleteFunc(slices.Clone(all), func(s *set) bool {
		return s.alias != "" || slices.Contains(y.known, s.name)
	})
	testless := slices.DeleteFunc(slices.Clone(y.known), func(name string) bool {
		return slices.ContainsFunc(all, func(s *set) bool { return s.name == name || s.alias == name })
	})
	if len(nameless) == 1 && len(testless) == 1 && nameless[0].own == "" {
		nameless[0].name, nameless[0].isGuess = testless[0], true
	}
}

// only returns "" unless all the names are one.
func only(names []string) string {
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return name != names[0] }) {
		return ""
	}
	return names[0]
}

// owns goes by the files that a paper names. Only if those are no problem's does its place decide.
func (p *Problem) owns(d *paper) bool {
	if slices.ContainsFunc(d.names, p.answersTo) {
		return p.isNearest(d.file.Name)
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(p.year.problems, func(other *Problem) bool { return other.answersTo(name) }) ||
			slices.ContainsFunc(p.year.papers, func(e *paper) bool {
				return e != d && slices.Contains(e.names, name) && e.isStatement
			}) || d.kind == checker && p.hasNamedFiles() || d.kind == prose && p.hasNamedFiles()
	}
	return !slices.ContainsFunc(d.names, isTaken) && p.ownsPlace(d.file.Name)
}

func (p *Problem) hasNamedFiles() bool { return len(p.sets) > 0 && p.sets[0].own != "" }

// ownsPlace is decided by the innermost part of a path that names problems, or holds their tests.
func (p *Problem) ownsPlace(name string) bool {
	y := p.year
	names := slices.Clone(y.known)
	for _, other := range y.problems {
		names = append(names, other.Name)
	}
	for _, place := range upwards(name) {
		if found := mentioned(strings.TrimSuffix(path.Base(place), path.Ext(name)), names); len(found) > 0 {
			return slices.ContainsFunc(found, p.answersTo) && p.isNearest(name)
		}
		isElsewhere := func(other *Problem) bool { return other.depthShared(name) < depth(place) }
		if here := slices.DeleteFunc(slices.Clone(y.problems), isElsewhere); len(here) > 0 {
			return len(here) == 1 && here[0] == p
		}
	}
	return false
}

func depth(name string) int { return len(upwards(name)) - 1 }

// depthShared is that of the innermost folder that holds both a file and any copy of the tests.
func (p *Problem) depthShared(name string) int {
	for _, folder := range upwards(name) {
		if slices.ContainsFunc(p.sets, func(s *set) bool { return s.isUnder(folder) }) {
			return depth(folder)
		}
	}
	return 0
}
