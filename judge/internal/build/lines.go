package build

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"arbitru/problems"
)

// Lead names the file that Text starts with.
func (f Files) Lead() string {
	if f.Own == nil {
		return f.Main
	}
	return f.Own[0]
}

// Hosted reports whether the problem's own program calls the submission.
func (f Files) Hosted() bool { return f.host != nil }

func lineCount(text string) int { return 1 + strings.Count(text, "\n") }

// Offset counts the lines of Text before a file, which may be named by any path that a tool gives it.
// It fails for a file that was not handed in.
func (f Files) Offset(file string) (lines int, own bool) {
	if f.Own == nil {
		return 0, path.Base(file) == f.Main
	}
	file = "/" + path.Clean(file)
	at := -1
	for i, name := range f.Own {
		if strings.HasSuffix(file, "/"+name) && (at < 0 || len(name) > len(f.Own[at])) {
			at = i
		}
	}
	if at < 0 {
		at = slices.IndexFunc(f.Own, func(name string) bool { return "/"+path.Base(name) == file })
	}
	for _, name := range f.Own[:max(at, 0)] {
		lines += lineCount(f.Texts[name])
	}
	return lines, at >= 0
}

// Place gives a line of Text as the pupil knows it. The file is "" unless several were handed in.
func (f Files) Place(line int) (file string, own int) {
	for _, name := range f.Own {
		count := lineCount(f.Texts[name])
		if 1 <= line && line <= count {
			return f.handedAs[name], line
		}
		line -= count
	}
	if f.Own == nil {
		return "", line
	}
	return "", 0
}

// AsOne rewrites the places in what a compiler or a runtime said, as if Text were all in the file Lead.
func (f Files) AsOne(said string) string {
	if f.Own == nil {
		return said
	}
	// Python calls a fragment by this name when exec runs it.
	const executed = "<string>"
	names := []string{f.Main, executed}
	for _, name := range f.Own {
		names = append(names, name, path.Base(name))
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	place := regexp.MustCompile(`(?m)(^|[\s"(])((?:[^\s"(]*/)?` + anyOf(names) + `)([:(]|"?, line )(\d+)`)
	return place.ReplaceAllStringFunc(said, func(written string) string {
		parts := place.FindStringSubmatch(written)
		line, _ := strconv.Atoi(parts[4]) // too many digits give no line of the text
		offset, own := f.Offset(parts[2])
		switch {
		case f.host == nil:
		case f.host.pastedAt > 0 && parts[2] == f.Main:
			line, own = f.pastedLine(line)
		case parts[2] == executed:
			own = f.host.problem.Task.Type == problems.FragmentTask
		}
		if !own {
			return written
		}
		return parts[1] + f.Lead() + parts[3] + strconv.Itoa(offset+line)
	})
}

// pastedLine finds a line of Main in the fragment that was pasted there.
func (f Files) pastedLine(line int) (own int, within bool) {
	own = line - f.host.pastedAt + 1
	return own, 1 <= own && own <= lineCount(f.Texts[f.Lead()])
}
