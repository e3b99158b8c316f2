package bundle

import (
	"path"
	"slices"
	"strings"

	"arbitru/judge/internal/multifile"
)

// A gathering is a program whose files are being found. It keeps the names that they mention.
type gathering struct {
	family                          *multifile.Family
	starts                          bool
	folder                          string
	held, included, needed, offered map[string]bool
	// foreign are the sources that lie nearer to another program.
	foreign map[*part]bool
}

// A reason is one way to tell that a file belongs to a program.
type reason func(*gathering, *part) bool

// everyReason lists the reasons from the surest down, so that util.cpp is taken before "util - Copy.cpp" could be.
var everyReason = []reason{
	(*gathering).includes, (*gathering).hasHeaderOf, (*gathering).calls,
	(*gathering).isServedBy, (*gathering).sharesFolder,
}

func baseOf(p *part) string { return strings.ToLower(path.Base(p.Name)) }

func anyIn(set map[string]bool, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}

func tailsOf(p *part) []string { return multifile.Tails(strings.ToLower(p.Name)) }

// includes compares folders as well as names, so a/util.h is not taken for b/util.h.
func (g *gathering) includes(p *part) bool {
	return slices.ContainsFunc(tailsOf(p), func(name string) bool { return g.included[name] && !g.held[name] })
}

func (g *gathering) mayLink(p *part) bool { return p.family != nil && !g.foreign[p] }

// repeats finds another version of a file that is already held.
func (g *gathering) repeats(p *part) bool {
	return g.held[baseOf(p)] || anyIn(g.offered, p.linksIn(g.family).offers)
}

func (g *gathering) hasHeaderOf(p *part) bool {
	isHeld := func(extension string) bool { return g.held[multifile.Stem(baseOf(p))+extension] }
	return g.mayLink(p) && !g.repeats(p) && slices.ContainsFunc(g.family.Headers, isHeld)
}

func (g *gathering) calls(p *part) bool {
	isWanted := func(name string) bool {
		// Another program serves only as its own class: a variable named split has no need of split.java.
		class := path.Base(name)
		isClass := class == multifile.Stem(p.Name) && class != strings.ToLower(class)
		return g.needed[name] && !g.offered[name] && (!p.starts || isClass)
	}
	return g.mayLink(p) && slices.ContainsFunc(p.linksIn(g.family).offers, isWanted)
}

// isServedBy finds the file with a header's operators and constructors, which have no plain names.
func (g *gathering) isServedBy(p *part) bool {
	isShared := func(name string) bool { return g.held[name] && g.included[name] }
	return g.starts && g.mayLink(p) && g.family.EveryUnit && !g.repeats(p) &&
		slices.ContainsFunc(p.linksIn(g.family).includes, isShared)
}

// sharesFolder finds the files that nothing names, such as one with only methods.
func (g *gathering) sharesFolder(p *part) bool {
	return g.starts && g.family.WholeFolder && g.mayLink(p) && !g.repeats(p) &&
		path.Dir(p.Name) == g.folder && !strings.HasSuffix(multifile.Stem(p.Name), "_test")
}

func (g *gathering) add(p *part) {
	note := func(set map[string]bool, names ...string) {
		for _, name := range names {
			set[name] = true
		}
	}
	l := p.linksIn(g.family)
	note(g.held, tailsOf(p)...)
	note(g.included, l.includes...)
	note(g.included, l.paths...)
	note(g.needed, l.needs...)
	note(g.offered, l.offers...)
}

func nearness(a, b *part) int { return len(commonFolder(a.Name, b.Name)) }

// gather adds what the members need. Of two files that would do, it takes the nearer.
func gather(members, parts []*part, reasons []reason) []*part {
	first := members[0]
	g := &gathering{
		family: first.family, starts: first.starts, folder: path.Dir(first.Name), foreign: map[*part]bool{},
		held: map[string]bool{}, included: map[string]bool{}, needed: map[string]bool{}, offered: map[string]bool{},
	}
	candidates := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool {
		return !g.family.Holds(p.Name) || p.starts && !g.family.SpareMains || slices.Contains(members, p)
	})
	slices.SortStableFunc(candidates, func(a, b *part) int { return nearness(first, b) - nearness(first, a) })
	for _, p := range candidates {
		g.foreign[p] = slices.ContainsFunc(parts, func(rival *part) bool {
			return rival.starts && rival != p && nearness(rival, p) > nearness(first, p)
		})
	}
	for _, member := range members {
		g.add(member)
	}
	// Gathering stops one file past the limit, which is enough for the program to be refused.
	for len(members) <= MaxFiles {
		at := -1
		for i := 0; at < 0 && i < len(reasons); i++ {
			at = slices.IndexFunc(candidates, func(p *part) bool { return reasons[i](g, p) })
		}
		if at < 0 {
			break
		}
		g.add(candidates[at])
		members, candidates = append(members, candidates[at]), slices.Delete(candidates, at, at+1)
	}
	return members
}
