package people

import (
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/exchange/homework"
	"arbitru/cmd/arbitru/internal/school/names"
	"arbitru/cmd/arbitru/internal/school/register"
)

// Match is a name in a download, with the pupil whose it surely is, or else those whose it may be.
type Match struct {
	*homework.Pupil
	Sure  *register.Person
	Maybe []*register.Person
}

// MatchAll finds a download's names among some pupils. It is sure only of one who alone has the name or
// the login, in either order, and who fits nothing else in the download.
func MatchAll(r *register.Register, download []*homework.Pupil, pupils []*register.Person) []Match {
	matches, claims := make([]Match, len(download)), map[*register.Person]int{}
	for i, handed := range download {
		name, class := handed.OwnName(), r.ClassNamed(handed.Class)
		same := register.Where(pupils, func(p *register.Person) bool {
			return (class == nil || p.In(class)) && (p.Login == strings.ToLower(name) ||
				names.Unordered(p.Name) == names.Unordered(name) || names.Fused(name, p.Name))
		})
		if matches[i] = (Match{Pupil: handed, Maybe: same}); len(same) == 1 {
			claims[same[0]]++
		}
	}
	for i := range matches {
		if m := &matches[i]; len(m.Maybe) == 1 && claims[m.Maybe[0]] == 1 {
			m.Sure, m.Maybe = m.Maybe[0], nil
		}
	}
	for i := range matches {
		if m := &matches[i]; m.Sure == nil && m.Maybe == nil {
			m.Maybe = register.Where(pupils, func(p *register.Person) bool {
				taken := slices.ContainsFunc(matches, func(other Match) bool { return other.Sure == p })
				return !taken && names.Alike(m.OwnName(), p.Name)
			})
		}
	}
	return matches
}
