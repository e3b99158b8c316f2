package problemset

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
	"arbitru/cmd/arbitru/internal/formats/numbered"
)

// joinKinds makes one set of those in a folder whose names are kinds of test, such as small-1 and large-1, and not
// problems. It also returns those names, by their folder.
func (y *Year) joinKinds(sets [][]archive.File) (joined [][]archive.File, kinds map[string][]string) {
	var folders []string
	byFolder := map[string][][]archive.File{}
	for _, files := range sets {
		folder := path.Dir(files[0].Name)
		if byFolder[folder] == nil {
			folders = append(folders, folder)
		}
		byFolder[folder] = append(byFolder[folder], files)
	}
	kinds = map[string][]string{}
	for _, folder := range folders {
		var names []string
		for _, files := range byFolder[folder] {
			names = append(names, fold(cmp.Or(numbered.SharedName(files), numbered.TestOf(files[0]))))
		}
		if !y.areKinds(folder, names) {
			joined = append(joined, byFolder[folder]...)
			continue
		}
		all := slices.Concat(byFolder[folder]...)
		inputs := slices.DeleteFunc(slices.Clone(all), func(f archive.File) bool { return !numbered.IsInput(f) })
		joined = append(joined, append(inputs, slices.DeleteFunc(all, numbered.IsInput)...))
		kinds[folder] = names
	}
	return joined, kinds
}

// areKinds holds if no statement or source is for a problem of any of the names, and the folder is one problem's.
func (y *Year) areKinds(folder string, names []string) bool {
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(y.known, name) }) {
		return false
	}
	for _, place := range upwards(folder) {
		if only(mentioned(path.Base(place), y.known)) != "" {
			return true
		}
	}
	// Each name may have the problem's, as comun-small does, or differ only by a number, as test_1 and test_2 do.
	var owners, stems []string
	for _, name := range names {
		owners = append(owners, only(mentioned(name, y.known)))
		stems = append(stems, partNumber.ReplaceAllString(name, ""))
	}
	isOnlyProblem := len(y.known) == 1 && len(mentioned(y.contents.FolderName(), y.known)) == 1
	return only(owners) != "" || only(stems) != "" || isOnlyProblem
}

// partNumber needs a separator, since sir1 and sir2 are often two problems.
var partNumber = regexp.MustCompile(`[-_]\d+$`)
