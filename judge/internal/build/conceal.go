package build

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/judge/internal/advice"
)

func anyOf(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, regexp.QuoteMeta(name))
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

var complaint = regexp.MustCompile(`(?i)\b(?:error|fatal):`)

// conceal splits a compiler's log into what it says of the submission, and what it says of the problem's files.
// A remark runs from a line that names a file to the next one.
func (f Files) conceal(log string) (split advice.Log) {
	if f.host == nil {
		return advice.Log{Shown: log}
	}
	theirs, quotes := f.host.mention(), f.quotation()
	ours := regexp.MustCompile(`^(?:In file included from |\s+from |\s+File ")?(?:\./)?` + anyOf(f.Own) + `[:("]`)
	hiding := false
	for line := range strings.Lines(f.unpaste(log)) {
		// A note on the function belongs to the error in the call before it, and names the types of that call.
		isOwn := ours.MatchString(line) && (!f.isCalled() || !strings.Contains(line, ": note: "))
		hiding = (hiding || theirs.MatchString(line)) && !isOwn
		if hiding || quotes(line) {
			// A file is often named like the function that it holds.
			split.Hidden += theirs.ReplaceAllString(line, " ")
		} else {
			split.Shown, split.OwnError = split.Shown+line, split.OwnError || complaint.MatchString(line)
		}
	}
	return split
}

// redact drops from a run's standard error what quotes the problem's files, as a failed assert does.
func (f Files) redact(said string) string {
	theirs, quotes := f.host.mention(), f.quotation()
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(said)), func(line string) bool {
		return theirs.MatchString(line) || quotes(line)
	}), "")
}

func (h *host) mention() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|\W)` + anyOf(slices.Collect(maps.Keys(h.texts))) + `\b`)
}

// quotation finds a line of the problem's files that was given under the submission's name, or under none.
func (f Files) quotation() func(line string) bool {
	const shortest = 12
	var secrets []string
	own := f.Text()
	for _, text := range f.host.texts {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); len(line) >= shortest && !strings.Contains(own, line) {
				secrets = append(secrets, line)
			}
		}
	}
	return func(line string) bool {
		return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(line, secret) })
	}
}

// unpaste gives the lines of a pasted fragment their own file and numbers.
func (f Files) unpaste(log string) string {
	if f.host.pastedAt == 0 {
		return log
	}
	place := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(f.Main) + `:\d+`)
	return place.ReplaceAllStringFunc(log, func(written string) string {
		line, _ := strconv.Atoi(written[len(f.Main)+1:]) // the pattern admits only digits
		if own, within := f.pastedLine(line); within {
			return f.Lead() + ":" + strconv.Itoa(own)
		}
		return written
	})
}
