package uploads

import (
	"cmp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/grading/homework"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/names"
	"arbitru/cmd/arbitru/internal/school/roster"
	"arbitru/judge/message"
)

// Match is a name in a download, with the pupil whose it surely is, or else those whose it may be.
type Match struct {
	*homework.Pupil
	Sure  *roster.Person
	Maybe []*roster.Person
	// Doubt says why one pupil who bears the name is not enough. It is empty where that needs no saying.
	Doubt message.Text
	// Fitting are the pupils on offer who bear the name.
	Fitting []*roster.Person
	// Likelier is set if several in the school bear it, and the rest of the download is of this one's class alone.
	Likelier *roster.Person

	// elsewhere are the pupils of other classes who bear it.
	elsewhere []*roster.Person
}

// matchAll finds a download's names among some pupils. It is sure only of one who alone has the name or
// the login, in either order, and who fits nothing else in the download. If a pupil of another class has the name
// too, the rest of the download must show that it is not that class's.
func matchAll(r *roster.Roster, download []*homework.Pupil, pupils []*roster.Person) []Match {
	var others []*roster.Person
	if len(pupils) > 0 {
		others = roster.Where(r.People, func(p *roster.Person) bool {
			return !p.Teacher && len(currentClasses(p)) > 0 && !slices.Contains(pupils, p)
		})
	}
	matches, claims := make([]Match, len(download)), map[*roster.Person]int{}
	for i, handed := range download {
		m := &matches[i]
		m.Pupil, m.Fitting, m.elsewhere = handed, bearers(r, handed, pupils), bearers(r, handed, others)
		if len(m.Fitting) == 1 {
			claims[m.Fitting[0]]++
		}
	}
	for i := range matches {
		m := &matches[i]
		m.Likelier = likelier(*m, matches)
		switch {
		case len(m.Fitting) != 1 || claims[m.Fitting[0]] > 1:
			m.Maybe = m.Fitting
		case !ruledOut(r, *m, matches):
			m.Maybe, m.Doubt = m.Fitting, i18n.Text("upload.doubt.namesake")
		default:
			m.Sure = m.Fitting[0]
		}
	}
	for i := range matches {
		if m := &matches[i]; m.Sure == nil && m.Maybe == nil {
			m.Maybe = roster.Where(pupils, func(p *roster.Person) bool {
				taken := slices.ContainsFunc(matches, func(other Match) bool { return other.Sure == p })
				return !taken && names.Alike(m.OwnName(), p.Name)
			})
		}
	}
	return matches
}

func currentClasses(p *roster.Person) []*roster.Class {
	return roster.Where(p.Classes, func(c *roster.Class) bool { return !c.Archived })
}

func bearers(r *roster.Roster, handed *homework.Pupil, among []*roster.Person) []*roster.Person {
	name, class := handed.OwnName(), r.ClassNamed(handed.Class)
	namesakes := r.Namesakes(name)
	return roster.Where(among, func(p *roster.Person) bool {
		return (class == nil || p.In(class)) &&
			(p.Login == strings.ToLower(name) || slices.Contains(namesakes, p) || names.Fused(name, p.Name))
	})
}

func anyClassmate(pupils []*roster.Person, of *roster.Person) bool {
	return slices.ContainsFunc(pupils, func(p *roster.Person) bool { return p.In(currentClasses(of)...) })
}

// ruledOut reports whether the download shows that a name does not mean any of its bearers in other classes.
func ruledOut(r *roster.Roster, m Match, all []Match) bool {
	if len(m.elsewhere) == 0 {
		return true
	}
	if class := r.ClassNamed(cmp.Or(m.Class, m.Within)); class != nil {
		inClass := func(p *roster.Person) bool { return p.In(class) }
		return inClass(m.Fitting[0]) && !slices.ContainsFunc(m.elsewhere, inClass)
	}
	onlyHere := func(other Match) bool { return len(other.Fitting) > 0 && len(other.elsewhere) == 0 }
	onlyThere := func(other Match) bool {
		return len(other.Fitting) == 0 && slices.ContainsFunc(m.elsewhere, func(namesake *roster.Person) bool {
			return anyClassmate(other.elsewhere, namesake)
		})
	}
	return slices.ContainsFunc(all, onlyHere) && !slices.ContainsFunc(all, onlyThere)
}

// likelier returns, of several who bear a name, the only one whose classmates are surely in the download.
func likelier(m Match, all []Match) *roster.Person {
	namesakes := slices.Concat(m.Fitting, m.elsewhere)
	if len(namesakes) < 2 {
		return nil
	}
	accompanied := roster.Where(namesakes, func(namesake *roster.Person) bool {
		return slices.ContainsFunc(all, func(other Match) bool {
			bearing := slices.Concat(other.Fitting, other.elsewhere)
			return len(bearing) == 1 && anyClassmate(bearing, namesake)
		})
	})
	if len(accompanied) != 1 {
		return nil
	}
	return accompanied[0]
}
