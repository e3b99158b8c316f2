package homework

import (
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/names"
)

// Moodle numbers a team's folder with the id of its group. The default group has no number.
var moodle = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_(file|onlinetext)(?:_(.*))?$`)

func moodleOwner(parts []string) (o owner, found bool) {
	for i, part := range parts {
		if match := moodle.FindStringSubmatch(part); match != nil {
			rest := append([]string{match[4]}, parts[i+1:]...)
			pasted := match[3] == "onlinetext" && strings.HasSuffix(rest[len(rest)-1], ".html")
			return owner{name: match[1], id: match[2], moodle: true, certain: true, pasted: pasted, rest: rest}, true
		}
	}
	return owner{}, false
}

// teamWords name a team, or join its members' names. Moodle leaves "amp" of an ampersand.
var teamWords = wordSet(`team teams echipa echipe group grup grupa grupul csoport csapat pereche perechea si and amp`)

// MayBeTeams reports whether Moodle's folders may be groups' and not participants'. Moodle names the two alike,
// so they are taken for participants' only if most bear a person's name, and none a team's.
// isPupil knows the pupils whose names are not common ones.
func (d Download) MayBeTeams(isPupil func(*Pupil) bool) bool {
	folders, persons := 0, 0
	bearers := map[string]int{}
	for _, p := range d.Pupils {
		bearers[names.Key(p.Name)]++
	}
	for _, p := range d.Pupils {
		if !p.Moodle {
			continue
		}
		folders++
		words := wordsOf(p.Name)
		// In blind marking all folders have one name, which is "Participant" in the teacher's language.
		blind := slices.Contains(words, "participant") || bearers[names.Key(p.Name)] > 1
		switch {
		case p.ID == "":
			return true
		case isPupil(p):
			persons++
		case slices.ContainsFunc(words, func(word string) bool { return teamWords[word] }):
			return true
		case blind, senseOf(p.Name) == ofPerson:
			persons++
		}
	}
	return folders > 0 && persons <= folders/2
}
