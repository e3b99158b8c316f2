package numbered

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"arbitru/cmd/arbitru/internal/formats/incoming"
	"arbitru/cmd/arbitru/internal/i18n"
	"arbitru/cmd/arbitru/internal/problem/questions"
	"arbitru/problems/units"
)

// subtaskMark finds the subtask in a test's name, such as comun-subtask1-0 or bingo00-subtask1.
var subtaskMark = regexp.MustCompile(
	`(?:^|[-_. \d])(?:subtask|subt|sub|st|group|grupa|grup|batch)[-_. ]?(\d{1,3})(?:\D|$)`)

// subtaskOf reads the name of a test's subtask, and gives what is left of the test's name without it and the numbers.
func subtaskOf(key string) (subtask, rest string) {
	at := subtaskMark.FindStringSubmatchIndex(key)
	if at == nil {
		return "", wordsOf(key)
	}
	number, _ := strconv.Atoi(key[at[2]:at[3]]) // the pattern admits only digits
	return strconv.Itoa(number), wordsOf(key[:at[0]] + "-" + key[at[3]:])
}

func wordsOf(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }), "-")
}

// differBySubtask reports whether some tests name their subtask, and all are named alike apart from that.
// Their numbers start again in each subtask, so they would pass for several problems.
func differBySubtask(keys []string) bool {
	subtasks, names := map[string]bool{}, map[string]bool{}
	for _, key := range keys {
		subtask, rest := subtaskOf(key)
		subtasks[subtask], names[rest] = true, true
	}
	return len(subtasks) > 1 && len(names) == 1
}

// GroupByNames makes a group of each subtask that the tests' names give, if nothing else gives points or groups.
func (p Reader) GroupByNames() {
	if p.PointsFrom != Equally || len(p.Groups) > 0 || p.Options.Groups != "" {
		return
	}
	var names, keys []string
	members := map[string][]*incoming.Test{}
	for _, t := range p.Tests {
		keys = append(keys, testKey(t.Input))
		name, _ := subtaskOf(testKey(t.Input))
		if name != "" && members[name] == nil {
			names = append(names, name)
		}
		members[name] = append(members[name], t)
	}
	if !differBySubtask(keys) {
		return
	}
	for _, name := range names {
		group := incoming.Group{Name: "subtask-" + name, Rule: "worst"}
		for _, t := range members[name] {
			group.Points, t.Points = group.Points.Add(t.Points), units.Points{}
		}
		p.AddGroup(group, members[name])
	}
	p.Ask(questions.Points, i18n.Text("import.named_subtasks", "groups", strings.Join(names, ", ")))
}
