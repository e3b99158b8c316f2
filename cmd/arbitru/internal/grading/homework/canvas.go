package homework

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Canvas names a file for its pupil, perhaps LATE, the pupil's id, the upload's number, and the file's own name.
// Pasted text has no number. Each expression has these groups: name, id, number, file, pasted text.
var (
	canvasAnonymous = regexp.MustCompile(
		`^(?:LATE_)?(anon)_(?:LATE_)?([[:alnum:]]+)_(?:(\d{1,15})_(.+)|((?:text|link)\.html))$`)
	canvasUsual = regexp.MustCompile(
		`^([^_]+)_(?:(?i:late)_)?(\d{2,})_(?:(\d{2,15})_(.+)|((?:text|link)\.html))$`)
	// In "team_1_124_4570_sum.py" the 1 is part of the name, since longer numbers follow it.
	canvasLongNumbers = regexp.MustCompile(
		`^(.+?)_(?:(?i:late)_)?([1-9]\d+)_(?:([1-9]\d{3,14})_(.+)|((?:text|link)\.html))$`)
	canvasAnyNumbers = regexp.MustCompile(
		`^(.+?)_(?:(?i:late)_)?([1-9]\d*)_(?:([1-9]\d{0,14})_(.+)|((?:text|link)\.html))$`)
)

// anonymous is every pupil's name where Canvas hides them.
const anonymous = "anon"

func canvasOwner(file string) (o owner, found bool) {
	for _, form := range []*regexp.Regexp{canvasAnonymous, canvasUsual, canvasLongNumbers, canvasAnyNumbers} {
		match := form.FindStringSubmatch(file)
		if match == nil {
			continue
		}
		o = owner{name: match[1], id: match[2], certain: true, pasted: match[5] != ""}
		o.upload, _ = strconv.Atoi(match[3])
		o.rest = []string{match[4] + match[5]}
		prefix := strings.ToUpper(strings.TrimSuffix(file, o.rest[0]))
		o.late = slices.Contains(strings.Split(prefix, "_"), "LATE")

		// Small numbers may be a contestant's code, as in "BV_5_103_sum.c". Canvas writes names in lower case.
		o.mayBeCode = form == canvasAnyNumbers && !o.pasted && o.upload < 1000
		if o.mayBeCode && o.name != strings.ToLower(o.name) {
			break
		}
		return o, true
	}
	return owner{}, false
}
