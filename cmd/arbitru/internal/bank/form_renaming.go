package bank

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbitru/cmd/arbitru/internal/problem/manifest"
	"arbitru/problems"
)

// removeSubtasks takes out the stored groups that the form no longer has. Groups that were named by their places
// are numbered again.
func (e *Edit) removeSubtasks(was, f Form) {
	renamed := map[string]string{}
	numbered := true
	for place, s := range was.Subtasks {
		numbered = numbered && s.Name() == strconv.Itoa(place+1)
		if _, stays := f.subtask(s.ID); !stays {
			e.manifest.Remove(e.group(s.Name()))
			renamed[s.Name()] = ""
		}
	}
	if len(renamed) == 0 {
		return
	}
	e.repointed = true
	for place, group := range e.manifest.All("groups") {
		if name, number := group.Text("name"), strconv.Itoa(place+1); numbered && name != number {
			renamed[name] = number
			group.Set("name", number)
		}
		renameIn(group, "needs", renamed)
	}
	for _, block := range e.manifest.All("tests") {
		renameIn(block, "groups", renamed)
	}
	e.renameInSolutions(renamed)
}

// renameIn changes the names of groups in a list, and drops those whose new name is "".
func renameIn(table *manifest.Table, key string, renamed map[string]string) {
	var names []string
	for _, name := range table.Texts(key) {
		if now := nameAfter(renamed, name); now != "" {
			names = append(names, now)
		}
	}
	if !slices.Equal(names, table.Texts(key)) {
		table.Set(key, listValue(names))
	}
}

func nameAfter(renamed map[string]string, name string) string {
	if now, changed := renamed[name]; changed {
		return now
	}
	return name
}

// listValue is for problem.toml, from which an empty list removes its key.
func listValue(list []string) any {
	if len(list) == 0 {
		return ""
	}
	return list
}

// renameInSolutions does the same for the verdicts that solutions should get on groups.
func (e *Edit) renameInSolutions(renamed map[string]string) {
	for _, listed := range e.manifest.All("solutions") {
		file := cleanPath(listed.Text("file"))
		at := slices.IndexFunc(e.from.Solutions, func(s problems.Solution) bool { return s.File == file })
		if at < 0 || len(e.from.Solutions[at].Groups) == 0 {
			continue
		}
		verdicts := e.from.Solutions[at].Groups
		var pairs []string
		for _, name := range slices.Sorted(maps.Keys(verdicts)) {
			if now := nameAfter(renamed, name); now != "" {
				pairs = append(pairs, manifest.Pair(now, verdicts[name]))
			}
		}
		e.manifest.Remove(e.manifest.Under(listed, "groups"))
		listed.SetRaw("groups", "{ "+strings.Join(pairs, ", ")+" }")
		if len(pairs) == 0 && !listed.Has("verdict") && !listed.Has("score") {
			e.manifest.Remove(listed)
		}
	}
}
