package numbered

import (
	"maps"
	"path"
	"slices"

	"arbitru/cmd/arbitru/internal/archive"
)

// Sets sorts the inputs of many problems by their folder and the word in their names. Each set is followed
// by its answers, from the same folder or else from one beside it that has no inputs.
func Sets(files []archive.File) (sets [][]archive.File) {
	type byKey map[string][]archive.File
	inputs, answers, loose := map[string]byKey{}, map[string]byKey{}, map[string]byKey{}
	add := func(to map[string]byKey, folder string, f archive.File) {
		if to[folder] == nil {
			to[folder] = byKey{}
		}
		to[folder][testKey(f)] = append(to[folder][testKey(f)], f)
	}
	for _, f := range files {
		if IsInput(f) {
			add(inputs, path.Dir(f.Name), f)
		}
	}
	for _, f := range files {
		if folder := path.Dir(f.Name); answerRank(f) >= 0 && inputs[folder] != nil {
			add(answers, folder, f)
		} else if answerRank(f) >= 0 {
			add(loose, path.Dir(folder), f)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(inputs)) {
		theirs := answers[folder]
		if theirs == nil {
			theirs = loose[path.Dir(folder)]
		}
		families := byFamily(slices.Sorted(maps.Keys(inputs[folder])))
		if len(families) < 2 {
			families = map[string][]string{"": slices.Collect(maps.Keys(inputs[folder]))}
		}
		// An input of none of several families is a set by itself.
		for key := range inputs[folder] {
			if families[""] == nil && families[familyOf(key)] == nil {
				families["/"+key] = []string{key}
			}
		}
		for _, family := range slices.Sorted(maps.Keys(families)) {
			var set []archive.File
			for _, key := range slices.Sorted(slices.Values(families[family])) {
				set = append(set, inputs[folder][key]...)
			}
			for _, key := range slices.Sorted(maps.Keys(theirs)) {
				// An answer that lacks its input stays, to be refused.
				if family == "" || familyOf(key) == family || "/"+key == family {
					set = append(set, theirs[key]...)
				}
			}
			sets = append(sets, set)
		}
	}
	return sets
}

// SharedName is the word that the names of a set's first and last inputs have in common, or "".
func SharedName(set []archive.File) string {
	inputs := slices.DeleteFunc(slices.Clone(set), func(f archive.File) bool { return !IsInput(f) })
	name := familyOf(testKey(inputs[0]))
	if name != familyOf(testKey(inputs[len(inputs)-1])) {
		return ""
	}
	return name
}

// TestOf is the same for an input and its answer.
func TestOf(f archive.File) string { return testKey(f) }
