package family

import (
	"path"
	"regexp"
	"strings"
)

// A linker reads from a file's name and text the names that it needs from other files, and those that it offers.
type linker func(f *Family, name, text string) (needs, offers []string)

// Links gives the names that a file needs from others, and those that it offers them.
func (f *Family) Links(name, text string) (needs, offers []string) { return f.links(f, name, text) }

// global matches a declaration of variables at the start of a line; its groups are any extern, and the names.
var global = regexp.MustCompile(
	`(?m)^(extern\s+)?(?:[\w:<>]+[ \t*&]+)+?(\w+(?:\[.*?\])*(?:,[\w \t*\[\],]+)?)\s*[;=]`)

// byDeclarations is C's way: a file needs what it declares, and offers what it defines.
func byDeclarations(f *Family, _, text string) (needs, offers []string) {
	for _, d := range f.Declarations(text) {
		if d.Defined {
			offers = append(offers, d.Name)
		} else {
			needs = append(needs, d.Name)
		}
	}
	for _, match := range global.FindAllStringSubmatch(f.Code(text), -1) {
		for declarator := range strings.SplitSeq(match[2], ",") {
			if name := word.FindString(declarator); match[1] != "" {
				needs = append(needs, name)
			} else if !strings.HasPrefix(match[0], "using") {
				offers = append(offers, name)
			}
		}
	}
	return needs, offers
}

// byMention is for files that see each other unasked. The group of exports is a name that a file defines.
func byMention(exports *regexp.Regexp) linker {
	return func(f *Family, _, text string) (needs, offers []string) {
		code := f.Code(text)
		for _, match := range exports.FindAllStringSubmatch(code, -1) {
			offers = append(offers, match[1])
		}
		return word.FindAllString(code, -1), offers
	}
}

// module is the name that a file is imported by, and that of its folder.
func module(name string) (own, folder string) {
	// These two stand for their folder.
	if stem := Stem(name); stem == "__init__" || stem == "mod" {
		name = path.Dir(name)
	}
	return Stem(name), path.Base(path.Dir(name))
}

// byUse is for files that name the others, in what uses matches.
func byUse(uses *regexp.Regexp) linker {
	return func(f *Family, name, text string) (needs, offers []string) {
		own, _ := module(name)
		lists := uses.FindAllString(f.Fold(f.Code(text)), -1)
		return word.FindAllString(strings.Join(lists, " "), -1), []string{f.Fold(own)}
	}
}

var pythonImport = regexp.MustCompile(`(?m)(?:^|;)[ \t]*(?:from\s+(\S+)\s+)?import\b((?:\([^)]*\)|[^;\n])*)`)

// byImports is Python's way. In "from os.path import split", split is a file only in a folder named path.
func byImports(f *Family, name, text string) (needs, offers []string) {
	for _, match := range pythonImport.FindAllStringSubmatch(f.Code(text), -1) {
		packages, within := word.FindAllString(match[1], -1), ""
		if needs = append(needs, packages...); packages != nil {
			within = packages[len(packages)-1] + "/"
		}
		for _, imported := range word.FindAllString(match[2], -1) {
			needs = append(needs, within+imported)
		}
	}
	own, folder := module(name)
	return needs, []string{own, folder + "/" + own}
}
