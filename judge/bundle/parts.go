package bundle

import (
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
	"arbitru/problems/plaintext"
)

// A part is a source or a header, with what ties it to others.
type part struct {
	File
	text string
	// family is nil for a header.
	family *multifile.Family
	starts bool
	links  map[*multifile.Family]*links
}

type links struct {
	// includes holds base names, and paths the same files with their folders, as multifile.Tails names them.
	includes, paths []string
	needs, offers   []string
}

func partsOf(files []File) (parts []*part) {
	for _, f := range slices.SortedFunc(slices.Values(files), byName) {
		text, err := plaintext.Decode(f.Data)
		if err != nil || !Wanted(f.Name) || IsProject(f.Name) {
			continue
		}
		p := &part{File: f, text: text, family: multifile.OfSource(f.Name), links: map[*multifile.Family]*links{}}
		p.starts = p.family != nil && !p.family.Interpreted && p.family.HasMain(text)
		parts = append(parts, p)
	}
	return parts
}

func filesOf(parts []*part) (files []File) {
	for _, p := range parts {
		files = append(files, p.File)
	}
	return files
}

// linksIn gives what the file includes, needs and offers. The caller names the family, since a header's extension does
// not tell it.
func (p *part) linksIn(f *multifile.Family) *links {
	if p.links[f] == nil {
		l := &links{includes: f.Includes(p.text)}
		for _, written := range f.IncludedPaths(p.text) {
			beside := multifile.Exact(strings.ToLower(path.Dir(p.Name)), written)
			l.paths = append(l.paths, beside, strings.TrimLeft(written, "./"))
		}
		l.needs, l.offers = f.Links(p.Name, p.text)
		l.needs = slices.Compact(slices.Sorted(slices.Values(l.needs)))
		p.links[f] = l
	}
	return p.links[f]
}

// loosePrograms gives each source that no other needs, followed by all that it needs.
func loosePrograms(parts []*part, taken map[string]bool) (programs [][]*part) {
	for _, p := range parts {
		if p.family != nil && !taken[p.Name] {
			programs = append(programs, gather([]*part{p}, parts, everyReason))
		}
	}
	all := slices.Clone(programs)
	return slices.DeleteFunc(programs, func(ours []*part) bool {
		return slices.ContainsFunc(all, func(theirs []*part) bool {
			if theirs[0] == ours[0] || !slices.Contains(theirs, ours[0]) {
				return false
			}
			return !slices.Contains(ours, theirs[0]) || theirs[0].leads(ours[0])
		})
	})
}

// leads reports whether p is the main source of two that need each other: the one with a main, or else the first by
// name.
func (p *part) leads(other *part) bool {
	if ours, theirs := p.family.HasMain(p.text), other.family.HasMain(other.text); ours != theirs {
		return ours
	}
	return p.Name < other.Name
}

// isStray reports whether a source that a program does not need is a scrap, or a copy of one that it does.
// One that includes a header of the program's may define what links do not show, such as an operator.
func (p *part) isStray(needed []*part, f *multifile.Family) bool {
	if p.family == nil || slices.Contains(needed, p) {
		return false
	}
	own, shares := p.linksIn(f), false
	for _, other := range needed {
		offered := func(name string) bool { return slices.Contains(other.linksIn(f).offers, name) }
		if other.family != nil && slices.ContainsFunc(own.offers, offered) {
			return true
		}
		shares = shares || slices.Contains(own.includes, strings.ToLower(path.Base(other.Name)))
	}
	return !shares
}
