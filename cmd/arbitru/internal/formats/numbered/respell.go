package numbered

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"arbitru/cmd/arbitru/internal/archive"
)

// oddNames put a test's number in the extension, or after its role, or in its folder alone.
var oddNames = []*regexp.Regexp{
	regexp.MustCompile(`^(?i)(?P<folder>.*/|)(?P<name>[^/]+)\.(?P<role>in?|ok|out?|o)[._-]?(?P<id>\d{1,4})$`),
	regexp.MustCompile(`^(?i)(?P<folder>.*/|)(?P<role>in|ok|out)[._-]?(?P<id>\d{1,4})(?:\.txt)?$`),
	regexp.MustCompile(`^(?i)(?P<folder>.*/|)(?:t|test|testul)?[ _-]?(?P<id>\d{1,3})/` +
		`(?P<name>[^/]+)\.(?P<role>in|ok|ko|out)$`),
}

// Respell gives tests such as cub.in3, in3.txt and 3/cub.in the usual kind of name, 3-cub.in. It changes only
// those that so become one of several tests, in a folder that had no numbered ones.
func Respell(files []archive.File) []archive.File {
	files = withRolesLast(files)
	for _, odd := range oddNames {
		inputs := map[string]int{}
		for _, f := range files {
			if IsInput(f) && strings.ContainsAny(path.Base(f.Name), "0123456789") {
				inputs[path.Dir(f.Name)]++
			}
		}
		kinOf := func(f archive.File) string { return strings.ToLower(odd.ReplaceAllString(f.Name, "$folder/$name")) }
		names, kin, taken := map[int]string{}, map[string]int{}, map[string]bool{}
		for _, f := range files {
			taken[f.Name] = true
		}
		for i, f := range files {
			name := usualName(odd, f.Name)
			if !taken[name] && inputs[path.Dir(name)] == 0 && inputs[path.Dir(f.Name)] < 2 {
				names[i] = name
				taken[name] = true
				if IsInput(archive.File{Name: name}) {
					kin[kinOf(f)]++
				}
			}
		}
		for i, name := range names {
			if kin[kinOf(files[i])] > 2 {
				files[i].Name = name
			}
		}
	}
	slices.SortFunc(files, func(a, b archive.File) int { return strings.Compare(a.Name, b.Name) })
	return files
}

// roleFirst is how CMS writes out a task's tests: input.NAME and output.NAME.
var roleFirst = regexp.MustCompile(`^(?i)(.*/|)(input|output)[._-]([^/.]*\d[^/.]*)(?:\.txt)?$`)

// withRolesLast gives tests such as input.cub3 the names cub3.in and cub3.ok, where a folder has several.
func withRolesLast(files []archive.File) []archive.File {
	extensions := map[string]string{"input": ".in", "output": ".ok"}
	names, inputs, taken := map[int]string{}, map[string]int{}, map[string]bool{}
	for _, f := range files {
		taken[f.Name] = true
	}
	for i, f := range files {
		match := roleFirst.FindStringSubmatch(f.Name)
		if match == nil || prefixed.MatchString(path.Base(f.Name)) {
			continue
		}
		name := match[1] + match[3] + extensions[strings.ToLower(match[2])]
		if taken[name] {
			continue
		}
		names[i], taken[name] = name, true
		if IsInput(archive.File{Name: name}) {
			inputs[path.Dir(name)]++
		}
	}
	files = slices.Clone(files)
	for i, name := range names {
		if inputs[path.Dir(name)] > 1 {
			files[i].Name = name
		}
	}
	return files
}

func usualName(odd *regexp.Regexp, name string) string {
	if !odd.MatchString(name) {
		return name
	}
	role := strings.ToLower(odd.ReplaceAllString(name, "$role"))
	role = cmp.Or(map[string]string{"i": "in", "ou": "out"}[role], role)
	return strings.TrimSuffix(odd.ReplaceAllString(name, "$folder$id-$name"), "-") + "." + role
}
