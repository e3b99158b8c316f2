package problemset

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	romanGrades = []string{"v", "vi", "vii", "viii", "ix", "x", "xi", "xii"}
	token       = regexp.MustCompile(`[a-z]+|\d+`)
)

// gradesIn returns the school years, from 5 to 12, that a file's or folder's own name may speak of.
func gradesIn(name string) (grades []int) {
	const lowest, highest = 5, 12
	for _, word := range token.FindAllString(fold(path.Base(name)), -1) {
		word = strings.TrimPrefix(strings.TrimPrefix(word, "clasa"), "cls")
		if n, _ := strconv.Atoi(word); n >= lowest && n <= highest {
			grades = append(grades, n)
		} else if at := slices.Index(romanGrades, word); at >= 0 {
			grades = append(grades, lowest+at)
		}
	}
	return grades
}

// isOfGrade goes by the innermost folder of the tests that names any.
func (p *Problem) isOfGrade(grade int) bool {
	for _, s := range p.sets {
		for _, folder := range upwards(s.folder) {
			if grades := gradesIn(folder); len(grades) > 0 {
				return slices.Contains(grades, grade)
			}
		}
	}
	return false
}

// sharesGrade reports whether a path names the problem's school year, or names no year at all.
func (p *Problem) sharesGrade(name string) bool {
	for _, place := range upwards(name) {
		if grades := gradesIn(place); len(grades) > 0 {
			return slices.ContainsFunc(grades, p.isOfGrade)
		}
	}
	return true
}

// isNearest reports whether a file may be this problem's when others have the same name. It is not if it lies nearer
// to one of those, or if its path names only the other's school year.
func (p *Problem) isNearest(name string) bool {
	rivals := slices.DeleteFunc(slices.Clone(p.year.problems), func(other *Problem) bool {
		return other == p || other.Name != p.Name || other.depthShared(name) < p.depthShared(name)
	})
	if slices.ContainsFunc(rivals, func(other *Problem) bool { return other.depthShared(name) > p.depthShared(name) }) {
		return false
	}
	// The folder is trusted before the file's name, since the 10 of cub_10.cpp may be its points.
	for _, place := range append(upwards(path.Dir(name)), name) {
		isNamed := func(of *Problem) bool { return slices.ContainsFunc(gradesIn(place), of.isOfGrade) }
		if isNamed(p) != slices.ContainsFunc(rivals, isNamed) {
			return isNamed(p)
		}
	}
	return true
}
