package homework

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// A team's number is its group's, and the default group has none.
	moodle = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_(file|onlinetext)(?:_(.*))?$`)

	canvas          = regexp.MustCompile(`^([^_]+)_(?:(?i:late)_)?(\d{2,})_(?:(\d{2,15})_(.+)|((?:text|link)\.html))$`)
	canvasAnonymous = regexp.MustCompile(
		`^(?:LATE_)?(anon)_(?:LATE_)?([[:alnum:]]+)_(?:(\d{1,15})_(.+)|((?:text|link)\.html))$`)
)

// anonymous is every pupil's name where Canvas hides them.
const anonymous = "anon"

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

func canvasOwner(file string) (o owner, found bool) {
	match := canvasAnonymous.FindStringSubmatch(file)
	if match == nil {
		if match = canvas.FindStringSubmatch(file); match == nil {
			return owner{}, false
		}
	}
	upload, _ := strconv.Atoi(match[3]) // pasted text has no number
	o = owner{name: match[1], id: match[2], certain: true, upload: upload, pasted: match[5] != ""}
	o.rest = []string{match[4] + match[5]}
	o.late = slices.Contains(strings.Split(strings.ToUpper(strings.TrimSuffix(file, o.rest[0])), "_"), "LATE")
	return o, true
}
